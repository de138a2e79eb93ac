"""Fits the model of `--method coverage`."""
