"""All that imports MkDocs, so that another site generator needs only this package replaced."""

from lecturekit.publish.plugin.hooks import LecturekitPlugin
from lecturekit.publish.plugin.project import Project

__all__ = ["LecturekitPlugin", "Project"]
