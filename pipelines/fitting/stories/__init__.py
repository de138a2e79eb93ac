"""Fitting the model of `core.stories`."""
