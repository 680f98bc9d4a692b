"""The plugin's settings in mkdocs.yml."""

# mypy: allow-untyped-calls

from mkdocs.config import base, config_options

from lecturekit.pipeline.settings import DEFAULT_TIMEOUT, DEFAULT_WORKERS


class PdfOptions(base.Config):
    paper = config_options.Choice(("a4", "letter"), default="a4")
    exclude = config_options.ListOfItems(config_options.Type(str), default=[])
    index = config_options.ListOfItems(config_options.Type(str), default=[])
    fonts = config_options.Optional(config_options.Dir(exists=True))


class SolutionOptions(base.Config):
    private = config_options.ListOfItems(config_options.Type(str), default=[])
    released = config_options.ListOfItems(config_options.Type(str), default=[])


class Options(base.Config):
    course = config_options.Optional(config_options.Dir(exists=True))
    strict = config_options.Type(bool, default=False)
    chapters = config_options.ListOfItems(config_options.Type(str), default=[])
    labs = config_options.ListOfItems(config_options.Type(str), default=[])
    timeout = config_options.Type((int, float), default=DEFAULT_TIMEOUT)
    workers = config_options.Type(int, default=DEFAULT_WORKERS)
    cache = config_options.Type(bool, default=True)
    macros = config_options.Type(str, default="")
    pdf = config_options.SubConfig(PdfOptions)
    solutions = config_options.SubConfig(SolutionOptions)
