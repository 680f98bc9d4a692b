"""From what was read to what it means: definitions, densities and moments written out."""
