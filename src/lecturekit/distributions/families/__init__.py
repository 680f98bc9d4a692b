"""One file for each family. A new one is listed in `catalogue.py` and exported by the package."""
