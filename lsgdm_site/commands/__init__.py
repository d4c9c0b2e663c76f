"""One module per `lsgdm` command, each with `add_arguments(parser)` and `run(args)`."""
