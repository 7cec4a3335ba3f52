"""`bartner redact`: what is found, how it is replaced, and how the copy is written."""
