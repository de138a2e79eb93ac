"""Object stores on loopback. No test here may reach a real cloud or a metadata address."""

import json
import os
import subprocess
import uuid

import pytest
import urllib3

from tests.deploy.tools import free_ports, is_listening, running, tool, wait_until

_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_RIGHTS = {"writer": ["Admin"], "reader": ["Read", "List"]}


@pytest.fixture(scope="session")
def seaweedfs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seaweedfs")
    identities = [
        {"name": name, "credentials": [{"accessKey": name, "secretKey": "dummy"}], "actions": actions}
        for name, actions in _RIGHTS.items()
    ]
    (folder / "s3.json").write_text(json.dumps({"identities": identities}))
    names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    flags = "-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -s3 -s3.config=s3.json -s3.port.iceberg=0"
    flags += " -master.volumeSizeLimitMB=64 -volume.max=1000 -volume.minFreeSpace=10MiB"
    flags += "".join(f" -{name}={port}" for name, port in ports.items())
    with running(tool("weed"), "server", *flags.split(), cwd=folder, **_QUIET) as server:
        wait_until(lambda: is_listening(ports["s3.port"]), server)
        yield f"http://127.0.0.1:{ports['s3.port']}"


@pytest.fixture
def aws(monkeypatch):
    """Sets AWS variables, over dummy credentials and none of the user's own."""
    from s3fs import S3FileSystem

    def set_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"AWS_{name.upper()}", value)
        S3FileSystem.clear_instance_cache()

    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    set_variables(access_key_id="writer", secret_access_key="dummy", default_region="us-east-1")
    set_variables(ec2_metadata_disabled="true", config_file=os.devnull, shared_credentials_file=os.devnull)
    return set_variables


@pytest.fixture
def s3(seaweedfs, aws):
    """A new bucket's URL."""
    from s3fs import S3FileSystem

    aws(endpoint_url=seaweedfs)
    name = uuid.uuid4().hex
    S3FileSystem().mkdir(name)
    return f"s3://{name}"


@pytest.fixture(scope="session")
def fake_gcs():
    (port,) = free_ports(1)
    flags = f"-scheme http -backend memory -host 127.0.0.1 -port {port} -public-host 127.0.0.1:{port}"
    url = f"http://127.0.0.1:{port}"
    with running(tool("fake-gcs-server"), *flags.split(), "-external-url", url, **_QUIET) as server:
        wait_until(lambda: is_listening(port), server)
        yield url


@pytest.fixture
def gcs(fake_gcs, monkeypatch):
    """A new bucket's URL."""
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", fake_gcs)
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS", raising=False)
    name = uuid.uuid4().hex
    assert urllib3.request("POST", f"{fake_gcs}/storage/v1/b", json={"name": name}).status == 200
    return f"gs://{name}"


@pytest.fixture(params=["s3", "gcs"])
def bucket(request):
    return request.getfixturevalue(request.param)
