"""The derivations, errata, simulations and figures of the book, one module to a chapter."""
