"""Links entities to the entries of a vocabulary that the user brings."""
