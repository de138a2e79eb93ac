"""`Map` and `FlatMap` for elements that hold thousands of rows each.

For its statistics, Beam sizes the first elements that leave each step by encoding them, even where the next step is
fused and takes them as they are. On batches that costs more than the work, so these steps' coder declines to size.
"""

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.coders.coder_impl import CallbackCoderImpl
from apache_beam.coders.coders import PickleCoder
from apache_beam.coders.typecoders import registry
from apache_beam.typehints.typehints import AnyTypeConstraint


class _Bulk(AnyTypeConstraint):
    """Fits any type hint, as `Any` does."""


class _BulkCoder(PickleCoder):
    @classmethod
    def from_type_hint(cls, unused_typehint: Any, unused_registry: Any) -> Any:
        return cls()

    def _create_impl(self) -> CallbackCoderImpl:
        return CallbackCoderImpl(partial(pickle.dumps, protocol=pickle.HIGHEST_PROTOCOL), pickle.loads, lambda _: 1)


registry.register_coder(_Bulk, _BulkCoder)
BULK = _Bulk()


def bulk_map(function: Callable[..., Any], *arguments: Any) -> Any:
    return function.__name__ >> beam.ParDo(_Call(lambda element: [function(element, *arguments)])).with_output_types(
        BULK
    )


def bulk_flat_map(function: Callable[..., Any], *arguments: Any) -> Any:
    return function.__name__ >> beam.ParDo(_Call(lambda element: function(element, *arguments))).with_output_types(BULK)


class Stateless(beam.DoFn):
    """Beam looks for state in the signature of every method that a step lists, many times over."""

    def __dir__(self) -> list[str]:
        return ["process"]


class _Call(Stateless):
    """Beam's own wrapper spends longer on a function's signature and hints than a small run spends on its work."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def process(self, element: Any) -> Any:
        return self._function(element)


def spread(function: Callable[..., Any], *arguments: Any) -> Callable[[Any], Any]:
    """For steps over tuples. `MapTuple` takes further arguments only if they have defaults."""

    def call(element: Any) -> Any:
        return function(*element, *arguments)

    call.__name__ = function.__name__
    return call
