"""The site: settings, routes, serving and the `lsgdm` command."""

__version__ = "0.3.1"
