"""The derivations, errata, simulations and figures of the book.

Each chapter has a module. Where that would be long, its `_errata`, `_exercises` or
`_experiments` (numbers, figures and simulations) stand beside it. `explorers` serves all chapters.
"""
