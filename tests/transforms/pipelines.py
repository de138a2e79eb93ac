"""Running test pipelines offline, and seeing what comes out of them."""

import pickle
import time
from datetime import datetime, timedelta

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from apache_beam.testing import test_stream

from tests.news import START


def local_pipeline():
    return beam.Pipeline(FnApiRunner())


def day(number):
    return round((START + timedelta(days=number)).timestamp())


def stream(*events):
    """Each event is a record, stamped with its date, or a number of days to which the watermark moves."""
    source = test_stream.TestStream().with_output_types(object)
    for event in events:
        if isinstance(event, dict):
            stamp = datetime.fromisoformat(event["published"]).timestamp()
            source.add_elements([beam.window.TimestampedValue(event, stamp)])
        else:
            source.advance_watermark_to(day(event))
    return source.advance_watermark_to_infinity()


def streaming_pipeline():
    return beam.Pipeline("BundleBasedDirectRunner", PipelineOptions([], streaming=True))


class Collected:
    """A PCollection's elements, in the order in which they came."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def sink(self):
        folder = self.folder

        def keep(row, window=beam.DoFn.WindowParam, pane=beam.DoFn.PaneInfoParam):
            name = str(time.time_ns())
            staging = folder.with_suffix(f".{name}")  # a test may look while a stream runs
            staging.write_bytes(pickle.dumps((row, window, pane.timing)))
            staging.rename(folder / name)

        return f"Collect {folder.name}" >> beam.Map(keep)

    def rows_in_panes(self):
        return [pickle.loads(path.read_bytes()) for path in sorted(self.folder.iterdir())]

    def rows(self):
        return [row for row, _, _ in self.rows_in_panes()]
