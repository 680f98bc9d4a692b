"""The student's edition, which holds no trace of a private solution, and the instructor's."""
