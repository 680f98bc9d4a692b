site_name: Random Distributions
site_description: Probability distributions, with every printed step checked by machine.
strict: true

theme:
  name: material
  font: false # no request goes to another host
  icon:
    logo: material/chart-bell-curve
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
    - toc.integrate
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra_css: [assets/book.css]

plugins:
  - search
  - lecturekit:
      course: src/lecturekit/course
      strict: true
      chapters: [tools/*, univariate/*, multivariate/*, inference/*]

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - smarty
  - tables
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

validation:
  anchors: warn

nav:
  - Home: index.md
  - Univariate distributions:
      - Gamma: univariate/gamma.md
  - Reference:
      - Revision: back/revision.md
      - Formula sheet: back/formula-sheet.md
      - Errata: back/errata.md
      - What was checked: back/verification.md
  - The lecturekit manual:
      - Authoring: manual/authoring.md
      - Commands and settings: manual/commands.md
      - Distributions: manual/distributions.md
