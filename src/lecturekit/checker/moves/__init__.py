"""The moves of a lecturer that are more than an identity."""
