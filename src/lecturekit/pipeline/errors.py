"""The one exception that is meant for users. A fault of the content is a finding instead."""


class UnusableError(Exception):
    """A command cannot run as asked. No page or module is at fault."""
