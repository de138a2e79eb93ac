"""Beam transforms over the core."""
