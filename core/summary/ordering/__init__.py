"""In what order the chosen sentences are read."""
