"""The steps that the public transforms are made of."""
