"""`python -m bartner_hf`, which is how `accelerate launch` and `torchrun` start the command line."""

from .cli.main import main

if __name__ == "__main__":
    main()
