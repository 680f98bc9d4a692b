"""The PDFs. They are made by Typst from the rendered pages, and from nothing else."""
