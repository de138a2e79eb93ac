import os

import pytest

from newsbeam.transforms.io import files


def test_a_pipe_or_a_link_is_written_through(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        files.write(f"{tmp_path}/pipe", b"report")
        assert reader.read() == b"report"
    (tmp_path / "link").symlink_to("target")
    files.write(f"{tmp_path}/link", b"report")
    assert (tmp_path / "target").read_bytes() == b"report"


def test_a_folder_that_cannot_be_listed_is_not_taken_for_empty(tmp_path, monkeypatch):
    for name in ("lost+found", "news"):
        files.write(f"{tmp_path}/{name}/file", b"")
    denied, scandir = ["lost+found"], os.scandir

    def scan(path):  # permissions would not stop root
        if path.endswith(tuple(denied)):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scan)
        assert files.sizes_under(str(tmp_path)) == {f"{tmp_path}/news/file": 0}
        assert files.sizes_under(f"{tmp_path}/absent") == {}
        denied.append("news")
        with pytest.raises(PermissionError):
            files.sizes_under(str(tmp_path))


def test_an_unknown_scheme_is_one_line(newsbeam):
    done = newsbeam("status", "s4://bucket/store")
    assert (done.status, done.err.count("\n"), "s3://" in done.err) == (1, 1, True)
