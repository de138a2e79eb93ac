import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fsspec
import pytest

from newsbeam.transforms.io import files
from newsbeam.transforms.io.store.lock import StoreLockedError, locked
from tests.deploy.tools import NEWSBEAM, free_ports, running, succeed, wait_until
from tests.news import NOW, made_up_records, record, table, tables, write_records

pytestmark = pytest.mark.cluster
RECORDS = [*made_up_records(1), {"id": "empty"}]


@pytest.fixture
def download(tmp_path_factory):
    def copy(root):
        folder = tmp_path_factory.mktemp("copy")
        for path in files.sizes_under(root):
            files.write(f"{folder}{path.removeprefix(root)}", files.read(path))
        return folder

    return copy


def assert_one_line(done, *parts, status=1):
    assert (done.status, done.err.count("\n")) == (status, 1), done.err
    assert all(part in done.err for part in parts), done.err


def test_every_command_gives_what_it_gives_on_a_disk(bucket, store, newsbeam, tmp_path, download):
    first = write_records(tmp_path / "first.jsonl", RECORDS[::2])
    second = write_records(tmp_path / "second.jsonl", RECORDS[1:])
    steps = [
        ("run", first, "--now", NOW, "--output"),
        ("run", second, "--now", NOW, "--output"),
        ("digest", "--last", "7d"),
        ("status",),
        ("run", "--rebuild", "--window", "6h", "--now", NOW, "--output"),
        ("prune", "--keep-dispatches", "56d", "--keep-summaries", "57d", "--now", NOW),
    ]
    remote, rows = f"{bucket}/news [en]", []
    for step in steps:
        here, there = newsbeam(*step, store), newsbeam(*step, remote)
        assert (here.status, there.status) == (0, 0), there.err
        assert there.out.replace(remote, str(store)) == here.out
        assert tables(download(remote)) == tables(store)
        rows.append(len(table(store, "dispatches")))
    assert 0 < rows[0] < rows[1] > rows[-1] > 0


@pytest.mark.parametrize("folder", ["_stale", "dispatches", "summaries"])
def test_the_next_run_finishes_a_killed_one(folder, s3, store, newsbeam, tmp_path, download):
    run = ("run", write_records(tmp_path / "news.jsonl", made_up_records(2, 30, 20)), "--now", NOW, "--output")
    with running(NEWSBEAM, *run, s3) as process:
        wait_until(lambda: files.sizes_under(f"{s3}/{folder}"), process)
    assert process.returncode == -9
    assert files.sizes_under(f"{s3}/_leases")
    left = tables(download(s3))  # every file is whole

    assert newsbeam(*run, s3).status == newsbeam(*run, store).status == 0
    assert tables(download(s3)) == tables(store) != left
    assert newsbeam("digest", s3) == newsbeam("digest", store)


def test_worker_processes_find_the_server(s3, store, newsbeam, tmp_path, download):
    files.write(f"{s3}/news.jsonl", write_records(tmp_path / "news.jsonl", RECORDS).read_bytes())
    run = ("run", f"{s3}/news.jsonl", "--now", NOW, "--output")
    succeed(NEWSBEAM, *run, f"{s3}/store", "--workers", "2")
    assert newsbeam(*run, store).status == 0
    assert tables(download(f"{s3}/store")) == tables(store)


def test_folders_and_globs_match_as_on_a_disk(bucket, newsbeam, tmp_path):
    for name in ("top", "march/a", "march/deep/b", "marching", "may/c", "may/_hidden"):
        for root in (bucket, tmp_path / "in"):
            files.write(f"{root}/{name}.jsonl", json.dumps(record(name)).encode())
    wanted = {
        "": "march/a march/deep/b marching may/c top",
        "/march/": "march/a march/deep/b",
        "/*.jsonl": "marching top",
        "/**/*.jsonl": "march/a march/deep/b marching may/c top",
        "/ma?": "may/c",
    }
    for number, (pattern, guids) in enumerate(wanted.items()):
        for root in (bucket, tmp_path / "in"):
            store = tmp_path / f"store{number}{Path(root).name}"
            assert newsbeam("run", f"{root}{pattern}", "--output", store).status == 0
            assert sorted(row["guid"] for row in table(store, "dispatches")) == guids.split()


def test_a_remote_store_can_be_imported(bucket, add, newsbeam, store, download):
    add(RECORDS, output=bucket)
    assert newsbeam("run", bucket, "--output", store).status == 0
    assert table(store, "summaries") == table(download(bucket), "summaries") != []


@pytest.mark.parametrize("size", [0, 20 << 20])
def test_empty_and_large_files_come_back_as_written(bucket, size):
    data = os.urandom(size)
    files.write(f"{bucket}/file", data)
    assert files.read(f"{bucket}/file") == data
    with files.open_file(f"{bucket}/file") as file:
        assert (file.seek(size // 2), file.read(9)) == (size // 2, data[size // 2 :][:9])


def test_a_file_replaced_in_mid_read_is_an_error_and_no_mixture(bucket):
    files.write(f"{bucket}/file", b"a" * (20 << 20))
    with files.open_file(f"{bucket}/file") as file:
        file.read(1)
        files.write(f"{bucket}/file", b"b" * (20 << 20))
        with pytest.raises(OSError, match=bucket.partition("://")[2]):
            file.read()


def test_a_site_is_served_as_pages(bucket, add):
    from gcsfs.core import GCSFileSystem

    add(RECORDS, "--site", f"{bucket}/site")
    system, name = fsspec.url_to_fs(bucket) if bucket.startswith("s3") else (GCSFileSystem(token="anon"), bucket)
    for file, kind in [("index.html", "text/html"), ("feed.atom", "application/atom+xml")]:
        page = system.info(f"{name}/site/{file}")
        assert page.get("ContentType", page.get("contentType")) == kind


def test_of_writers_that_come_at_once_one_works_at_a_time(bucket):
    counter, start = f"{bucket}/counter", threading.Barrier(4)

    def count(_):
        start.wait()
        with locked(bucket, wait=True):
            with pytest.raises(StoreLockedError), locked(bucket):
                pass
            files.write(counter, (files.read(counter) or b"") + b"+")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(4)))
    assert files.read(counter) == b"++++"


def test_the_holder_keeps_renewing_its_lease(s3, monkeypatch):
    monkeypatch.setattr("newsbeam.transforms.io.store.lock._HEARTBEAT_LEASE_SECONDS", 1)
    renewed, write = threading.Event(), files.write
    with locked(s3):
        monkeypatch.setattr(files, "write", lambda path, data: (write(path, data), renewed.set()))
        assert renewed.wait(60)
    assert not files.sizes_under(s3)


def test_an_overtaken_run_stops_writing(s3, newsbeam, tmp_path, monkeypatch):
    write = files.write

    def lose_the_lease(path, data):
        write(path, data)
        if "/dispatches/" in path:
            for lease in files.sizes_under(f"{s3}/_leases"):
                files.delete(lease)

    monkeypatch.setattr(files, "write", lose_the_lease)
    done = newsbeam("run", write_records(tmp_path / "news.jsonl", RECORDS), "--output", s3)
    assert_one_line(done, "another writer took over")
    assert (len(files.sizes_under(f"{s3}/dispatches")), files.sizes_under(f"{s3}/summaries")) == (1, {})


def test_a_second_process_is_refused_while_readers_go_on(s3, add, newsbeam):
    add(RECORDS, output=s3)
    with locked(s3):
        refused = subprocess.run([NEWSBEAM, "run", "--output", s3], capture_output=True, text=True)
        assert newsbeam("digest", s3).status == 0
    assert (refused.returncode, f"process {os.getpid()}" in refused.stderr) == (1, True)


@pytest.mark.parametrize(
    "command", [("run", "--output"), ("digest",), ("status",), ("prune", "--keep-dispatches", "9d")]
)
def test_a_fault_is_one_line_and_never_an_absent_store(command, s3, aws, newsbeam, monkeypatch):
    assert_one_line(newsbeam(*command, "s3://absent/store"), "s3://absent/store", "bucket does not exist")
    aws(secret_access_key="wrong")
    assert_one_line(newsbeam(*command, s3), s3, "signature")
    aws(endpoint_url=f"http://127.0.0.1:{free_ports(1)[0]}", max_attempts="1")
    assert_one_line(newsbeam(*command, s3), s3, "Could not connect")


def test_faults_of_cloud_storage_are_one_line(gcs, newsbeam, monkeypatch):
    assert_one_line(newsbeam("run", "--output", "gs://absent/store"), "gs://absent/store", "bucket does not exist")
    monkeypatch.setitem(sys.modules, "gcsfs.core", None)
    assert_one_line(newsbeam("status", gcs), gcs, "gcs extra")


def test_a_missing_key_file_is_named_until_it_is_mended(gcs, newsbeam, tmp_path, monkeypatch):
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", f"{tmp_path}/key.json")
    assert_one_line(newsbeam("run", "--output", gcs), gcs, f"{tmp_path}/key.json was not found")
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS")
    assert newsbeam("run", "--output", gcs).status == 0


def test_read_only_credentials_can_digest_but_not_run(s3, aws, add, newsbeam):
    add(RECORDS, output=s3)
    aws(access_key_id="reader")
    assert newsbeam("digest", s3).status == newsbeam("status", s3).status == 0
    assert_one_line(newsbeam("run", "--output", s3), s3, "Denied")


def test_an_input_that_is_denied_is_not_called_absent(s3, aws, newsbeam, store):
    aws(secret_access_key="wrong")
    done = newsbeam("run", f"{s3}/news.jsonl", "--output", store)
    assert (done.status, "Forbidden" in done.err) == (3, True), done.err


def test_a_missing_credential_helper_is_not_a_missing_store(s3, aws, newsbeam, tmp_path, monkeypatch):
    (tmp_path / "config").write_text(f"[default]\ncredential_process = {tmp_path}/helper")
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    aws(config_file=f"{tmp_path}/config")
    assert_one_line(newsbeam("status", s3), s3, "helper")


def test_a_fault_inside_the_pipeline_names_its_file(s3, aws, newsbeam, tmp_path, monkeypatch):
    write = files.write

    def lose_the_server(path, data):
        if "/summaries/" in path:
            aws(endpoint_url=f"http://127.0.0.1:{free_ports(1)[0]}", max_attempts="1")
        write(path, data)

    monkeypatch.setattr(files, "write", lose_the_server)
    done = newsbeam("run", write_records(tmp_path / "news.jsonl", RECORDS), "--output", s3)
    assert_one_line(done, f"{s3}/summaries/", "Could not connect")


def test_beams_own_s3_flags_are_refused(s3, seaweedfs, newsbeam):
    done = newsbeam("run", "--output", s3, "--s3_endpoint_url", seaweedfs)
    assert_one_line(done, "AWS_ENDPOINT_URL", status=2)


def test_a_pipeline_of_ones_own_may_name_the_server_in_its_options(s3, aws, seaweedfs, download, monkeypatch):
    import apache_beam as beam

    from newsbeam.transforms import UpdateStore

    monkeypatch.setitem(fsspec.config.conf, "s3", {})  # restored afterwards
    aws(endpoint_url=f"http://127.0.0.1:{free_ports(1)[0]}", max_attempts="1")
    options = beam.options.pipeline_options.PipelineOptions([], s3_endpoint_url=seaweedfs)
    with beam.Pipeline("FnApiRunner", options) as pipeline:
        pipeline | beam.Create([record("a")]) | UpdateStore(s3)
    assert len(table(download(s3), "summaries")) == 1
