"""A Pratt parser for printed mathematics, which knows the declared names.

Every token either shapes the tree or is known decoration; anything else is an `UnreadableError`.
`parser.py` reads sums, products and scripts, and lists the constructs that the other files read.
"""
