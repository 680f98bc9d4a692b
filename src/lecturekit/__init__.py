"""Lecture notes in which every printed equation is checked by machine."""
