"""Each file in deploy/ goes through its validator, and the command inside it runs on the sample."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.deploy.tools import NEWSBEAM, running, succeed, tool
from tests.news import SAMPLE, record, table, write_records

pytestmark = pytest.mark.cluster
DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def moved(tmp_path):
    """A command's words, with the paths of its container or host replaced by the test's."""
    places = {"/feeds": SAMPLE.parent, "/etc/newsbeam": SAMPLE.parent, "/opt/newsbeam/bin": NEWSBEAM.parent}
    places |= dict.fromkeys(("/data", "/var/lib/newsbeam", "s3://my-bucket"), tmp_path)
    return lambda words: [re.sub("|".join(places), lambda old: str(places[old[0]]), word, count=1) for word in words]


def services(name):
    compose = subprocess.check_output([tool("docker-compose"), "-f", DEPLOY / name, "config", "--format", "json"])
    return json.loads(compose)["services"]


def test_dockerfile():
    succeed(tool("hadolint"), DEPLOY / "Dockerfile")


def test_compose(moved, store):
    watch = services("compose.yaml")["watch"]
    with running(NEWSBEAM, *moved(watch["command"]), stderr=subprocess.PIPE, text=True) as process:
        assert "stories" in process.stderr.readline()
        assert "Healthy" in succeed(NEWSBEAM, *moved(watch["healthcheck"]["test"][2:]))
        process.terminate()
        assert process.wait() == 0
    assert table(store, "summaries")


def test_flink():
    """Its command runs on a real cluster in tests/cluster."""
    found = services("flink.yaml")
    assert set(found["run"]["depends_on"]) == {"jobserver", "workers"}
    assert not any("ports" in service for service in found.values())


def test_cronjob(moved, store, newsbeam):
    assert "passed" in succeed(tool("kubernetes-validate"), "--strict", DEPLOY / "cronjob.yaml")
    job = yaml.safe_load((DEPLOY / "cronjob.yaml").read_text())["spec"]["jobTemplate"]["spec"]
    assert newsbeam(*moved(job["template"]["spec"]["containers"][0]["args"])).status == 0
    assert table(store, "summaries")


def test_systemd(moved, store, tmp_path):
    service = "\n".join(moved((DEPLOY / "newsbeam.service").read_text().splitlines()))
    (tmp_path / "newsbeam.service").write_text(service)
    timer = shutil.copy(DEPLOY / "newsbeam.timer", tmp_path)
    assert "newsbeam" not in succeed("systemd-analyze", "verify", tmp_path / "newsbeam.service", timer)
    succeed(*moved(shlex.split(re.search("ExecStart=(.*)", (DEPLOY / "newsbeam.service").read_text())[1])))
    assert table(store, "summaries")


def test_dataflow(store, tmp_path):
    """The flags must be Beam's. The local engine does the work, with a folder for the bucket."""
    succeed(tool("shellcheck"), DEPLOY / "dataflow.sh")
    variables = {"PROJECT": "none", "REGION": "none", "IMAGE": "none", "BUCKET": str(tmp_path)}
    variables |= {"PATH": str(NEWSBEAM.parent), "NO_GCE_CHECK": "true"}
    succeed(DEPLOY / "dataflow.sh", SAMPLE, "--runner", "DirectRunner", env=variables)
    assert table(store, "summaries")


def test_airflow_runs_the_task_for_one_data_interval(store, tmp_path):
    late, undated = record("late", -2000), record("undated", 0) | {"published": None}
    write_records(tmp_path / "it's $2025-09-11.jsonl", [late, record("day1", -1999), undated])
    write_records(tmp_path / "it's $2025-09-12.jsonl", [record("day2", -1998)])
    dags = tmp_path / "airflow" / "dags"
    dags.mkdir(parents=True)
    shutil.copy(DEPLOY / "airflow_dag.py", dags)
    variables = {
        "PATH": f"{tool('airflow').parent}:{os.defpath}",
        "HOME": str(tmp_path),
        "AIRFLOW_HOME": str(dags.parent),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "SCARF_ANALYTICS": "false",
        "DO_NOT_TRACK": "1",
        "AIRFLOW_VAR_NEWSBEAM_COMMAND": str(NEWSBEAM),
        "AIRFLOW_VAR_NEWSBEAM_INPUT": f"{tmp_path}/it's $%Y-%m-%d.jsonl",
        "AIRFLOW_VAR_NEWSBEAM_STORE": str(store),
    }
    succeed("airflow", "db", "migrate", env=variables)
    # A run started by hand covers the last whole day before its date.
    succeed("airflow", "dags", "test", "newsbeam", "2025-09-12", env=variables)
    assert {row["guid"] for row in table(store, "dispatches")} == {"late", "day1", "undated"}
    assert len(table(store, "summaries")) == 3
