"""Measuring summaries against ones that people wrote."""
