"""The ways to choose sentences. Each name in `settings.METHODS` is a file here, whose `METHOD` is a `Method`."""

from importlib import import_module

from ...settings import Settings
from .method import Method


def method_of(settings: Settings) -> Method:
    method: Method = import_module(f".{settings.method}", __name__).METHOD(settings)
    return method
