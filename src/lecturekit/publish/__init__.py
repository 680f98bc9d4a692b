"""Typesets a checked course and publishes it as an MkDocs Material site."""
