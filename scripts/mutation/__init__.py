"""Plants slips in the book's LaTeX. Only `campaign` imports lecturekit."""
