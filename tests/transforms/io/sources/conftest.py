from datetime import UTC, datetime

import pytest

from newsbeam.core.intake.options import Document, ReadOptions, Subscription
from newsbeam.core.model import ReadResult
from newsbeam.transforms.io.sources.documents import read_document


@pytest.fixture
def read(tmp_path):
    """All of a file's parts as one, read at noon on 14 March 2026."""

    def call(name, data, fetched=None, **options):
        path = tmp_path / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        document = Document(str(path), Subscription(str(path)), fetched)
        options = ReadOptions(datetime(2026, 3, 14, 12, tzinfo=UTC), language="en", **options)
        parts = list(read_document(document, options))
        dispatches, rejects = ([row for part in parts for row in part[column]] for column in (2, 3))
        return ReadResult(str(path), parts and parts[0].kind, dispatches, rejects, parts[-1].failure if parts else None)

    return call
