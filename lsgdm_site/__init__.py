"""The site: settings, routes, serving and the `lsgdm` command."""
