#!/usr/bin/env python
"""The `lsgdm` command, for a checkout."""

from lsgdm_site.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
