"""Labs: jupytext notebooks that the build runs as jobs, and publishes as checked pages."""
