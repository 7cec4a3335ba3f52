"""The `bartner` command: one thin file a subcommand."""
