"""Briefings: what is new to a reader, sent by mail or chat, on request or on a schedule."""
