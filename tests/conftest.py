from typing import NamedTuple

import pytest

from newsbeam.pipelines.cli import main
from tests.news import NOW, write_records


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def newsbeam(capsys):
    """The command, in this process."""

    def call(*arguments):
        capsys.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
        return Done(status, *capsys.readouterr())

    return call


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def add(newsbeam, tmp_path, store):
    """Runs over records, in a new file unless one is named, and expects success."""
    numbers = iter(range(10_000))

    def run(records, *flags, output=store, name=None, now=NOW):
        path = write_records(tmp_path / (name or f"records{next(numbers)}.jsonl"), records)
        done = newsbeam("run", path, "--output", output, "--now", now, *flags)
        assert done.status == 0, done.err
        return done

    return run
