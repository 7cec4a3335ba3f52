"""From a name to a pipeline: starters, adapters, checkpoints and int8."""
