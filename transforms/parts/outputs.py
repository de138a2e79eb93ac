"""What the public transforms give: a main output, others on request, and rows with a Beam schema."""

from abc import abstractmethod
from typing import Any, Self

import apache_beam as beam
from apache_beam.pvalue import PCollection
from apache_beam.transforms.window import GlobalWindows


class WithSideOutputs(beam.PTransform[Any, Any]):
    _wants_all = False

    def with_outputs(self) -> Self:
        """Gives a dict of all the outputs by name, instead of the main one."""
        self._wants_all = True
        return self

    def expand(self, source: Any) -> Any:
        outputs = self.expand_all(source)
        return outputs if self._wants_all else next(iter(outputs.values()))

    @abstractmethod
    def expand_all(self, source: Any) -> dict[str, Any]:
        """The main output first."""


def unwindowed(elements: PCollection[Any]) -> Any:
    """A dispatch's window is that of its date, and a story must see yesterday, whatever windows came before."""
    return elements if elements.windowing.is_default() else elements | beam.WindowInto(GlobalWindows())


def typed(rows: PCollection[Any], row_type: type) -> PCollection[Any]:
    """Beam derives the schema from the named tuple."""
    rows.element_type = row_type
    return rows
