- id: lecturekit
  name: Check the equations
  description: Fails on a false equation in Markdown, Quarto, MyST or a notebook.
  entry: lecturekit check
  language: python
  files: (?i)\.(md|markdown|qmd|rmd|myst|ipynb)$
  require_serial: true # it has workers of its own, and one summary
