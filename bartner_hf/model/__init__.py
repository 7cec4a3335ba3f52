"""The code that travels with every checkpoint: flat, sibling imports only, needs torch and transformers only."""
