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
      chapters: [tools/*, univariate/*, multivariate/*, inference/*, beyond/conjugate-priors.md,
        beyond/regression.md, beyond/kalman.md]
      labs: [labs/*]
      timeout: 240 # the labs can pass the default minute on a busy machine
      pdf:
        exclude: [manual/*]
        index: [
          "Bayes' theorem", Bayesian linear regression, Bernoulli trial, beta function, beta integral,
          beta-binomial, binomial coefficient, binomial theorem, block determinant, block inverse,
          block matrix, Cauchy distribution, central limit theorem, change of variable, chi-squared,
          Cholesky, completing the square, concentration, conditional distribution, conjugate prior,
          correlation, covariance matrix, degrees of freedom, determinant lemma, EEG, eigenvalue,
          eigenvector, ellipse, evidence, exponential distribution, factorial, Fano factor,
          full width at half maximum, gamma function, generating function, heavy tail, indicator,
          ion channel, Jacobian, joint distribution, Kalman filter, Kalman gain, kurtosis,
          Laplace transform, least squares, likelihood, Mahalanobis distance, marginal distribution,
          maximum likelihood, mixture, multinomial coefficient, multinomial theorem, negative binomial,
          outer product, outlier, polar coordinates, positive definite, posterior,
          precision matrix, predictive distribution, principal component, probability mass function,
          quadratic form, ridge, scale matrix, scatter matrix, Schur complement, simplex,
          spectral theorem, trace, "Woodbury's identity",
        ]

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
  - How to read the marks: marks.md
  - Notation: notation.md
  - Tools:
      - The gamma and beta functions: tools/gamma-beta.md
      - Matrix tools: tools/matrices.md
  - Univariate distributions:
      - Gaussian: univariate/gaussian.md
      - Bernoulli: univariate/bernoulli.md
      - Binomial: univariate/binomial.md
      - Poisson: univariate/poisson.md
      - Beta: univariate/beta.md
      - Gamma: univariate/gamma.md
      - Inverse gamma: univariate/inverse-gamma.md
      - Student's t: univariate/student.md
  - Multivariate distributions:
      - Multinomial: multivariate/multinomial.md
      - Dirichlet: multivariate/dirichlet.md
      - Multivariate Gaussian: multivariate/gaussian.md
      - Wishart: multivariate/wishart.md
      - Normal-Wishart: multivariate/normal-wishart.md
      - Multivariate t: multivariate/student.md
  - Gaussian inference:
      - Conditionals: inference/conditionals.md
      - Marginals: inference/marginals.md
      - Bayes' theorem for Gaussians: inference/bayes.md
  - Beyond the notes:
      - Conjugate priors: beyond/conjugate-priors.md
      - Bayesian linear regression: beyond/regression.md
      - The Kalman update: beyond/kalman.md
      - A map of the families: beyond/map.md
  - Labs:
      - How regularly does a neuron fire?: labs/spikes.py
      - Mending an EEG: labs/eeg.py
      - Watching a trial as it runs: labs/trial.py
  - Reference:
      - Revision: back/revision.md
      - Formula sheet: back/formula-sheet.md
      - Errata: back/errata.md
      - What was checked: back/verification.md
  - The lecturekit manual:
      - Your own course in ten minutes: manual/tutorial.md
      - Checking notes as they are: manual/notes.md
      - Authoring: manual/authoring.md
      - Declarations and notation: manual/declarations.md
      - The checker: manual/checker.md
      - Planted slips: manual/mutation.md
      - Graded answers and reading aids: manual/reading.md
      - Explorers and maps: manual/explorers.md
      - Labs: manual/labs.md
      - The PDFs: manual/pdf.md
      - Private solutions and drafts: manual/editions.md
      - Hosting and the offline copy: manual/publishing.md
      - Commands and settings: manual/commands.md
      - Speed: manual/speed.md
      - Distributions: manual/distributions.md
      - Architecture: manual/architecture.md
