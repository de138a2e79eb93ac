"""Runs a command beside a Flink cluster, Beam's job server and workers, and a Kafka broker. See `make cluster`.

Beam's Java servers listen on every interface, with no option for the address. So this starts only in a network
namespace whose one interface is loopback, where the usual ports are always free too.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.request import urlopen

import psutil

from tests.cluster.processes import BIN, kill_family, listeners, wait_until
from tests.deploy.tools import TOOLS

FLINK, JOB_SERVER, EXPANSION, WORKERS = "localhost:8081", "localhost:8099", "localhost:8097", "localhost:50000"
KAFKA, SECURE_KAFKA = "localhost:9092", "localhost:9094"
KAFKA_USER, KAFKA_PASSWORD = "desk", "tide-table-47"
ON_FLINK = [
    "--runner=PortableRunner",
    f"--job_endpoint={JOB_SERVER}",
    f"--flink_master={FLINK}",
    "--environment_type=EXTERNAL",
    f"--environment_config={WORKERS}",
    "--environment_cache_millis=10000",
    "--parallelism=2",
]
TASK_MANAGERS = ("taskmanager1", "taskmanager2")

_FOLDER = "NEWSBEAM_CLUSTER"
_OPENED = ("java.util", "java.lang", "java.nio", "java.net", "java.time", "sun.nio.ch", "java.lang.invoke")
_FLINK_SETTINGS = """
jobmanager.rpc.address: 127.0.0.1
jobmanager.bind-host: 127.0.0.1
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1
taskmanager.host: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
taskmanager.numberOfTaskSlots: 1
taskmanager.cpu.cores: 1
taskmanager.memory.task.heap.size: 1536m
taskmanager.memory.task.off-heap.size: 256m
taskmanager.memory.framework.heap.size: 128m
taskmanager.memory.framework.off-heap.size: 128m
taskmanager.memory.managed.size: 512m
taskmanager.memory.network.min: 128m
taskmanager.memory.network.max: 128m
taskmanager.memory.jvm-metaspace.size: 256m
taskmanager.memory.jvm-overhead.min: 192m
taskmanager.memory.jvm-overhead.max: 192m
classloader.resolve-order: parent-first
heartbeat.interval: 2s
io.tmp.dirs: {folder}
execution.checkpointing.dir: file://{folder}/checkpoints
"""
_KAFKA_SETTINGS = f"""
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@localhost:9093
controller.listener.names=CONTROLLER
listeners=PLAINTEXT://{KAFKA},CONTROLLER://localhost:9093,SASL_SSL://{SECURE_KAFKA}
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
sasl.enabled.mechanisms=PLAIN
listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
    user_{KAFKA_USER}="{KAFKA_PASSWORD}";
ssl.keystore.type=PKCS12
ssl.keystore.location=kafka.p12
ssl.keystore.password={KAFKA_PASSWORD}
log.dirs=kafka
log.retention.ms=-1
offsets.topic.num.partitions=1
offsets.topic.replication.factor=1
transaction.state.log.num.partitions=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
"""


def folder():
    """The running cluster's logs, checkpoints and process ids, and the broker's certificate, `kafka.pem`."""
    return Path(os.environ[_FOLDER])


def flink(path):
    """An answer of its REST interface."""
    with urlopen(f"http://{FLINK}/{path}", timeout=30) as answer:
        return json.load(answer)


def processes():
    return {path.stem: psutil.Process(int(path.read_text())) for path in folder().glob("*.pid")}


def replace_task_manager(name):
    """Kills it without warning and starts another, as an orchestrator would."""
    processes()[name].kill()
    _start(name)


def java(jar, heap, *arguments):
    opens = (f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED)
    # Short lives on few cores: the optimising compiler would cost more than it gains.
    tuning = (f"-Xmx{heap}", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", f"-Djava.io.tmpdir={folder()}")
    logging = "-Dorg.slf4j.simpleLogger.showDateTime=true"
    return ["java", *opens, *tuning, logging, "-cp", f"{TOOLS}/jars/{jar}/all.jar", *arguments]


def _commands():
    runtime, settings = "org.apache.flink.runtime", ("--configDir", folder())
    task_manager = java("flink", "2g", f"{runtime}.taskexecutor.TaskManagerRunner", *settings)
    job_server = ("org.apache.beam.runners.flink.FlinkJobServerDriver", "--flink-master", FLINK)
    # Java's transforms run inside the TaskManagers, and read Kafka as a source of Flink's own.
    expansion = ("--defaultEnvironmentType=EMBEDDED", "--experiments=use_deprecated_read")
    return {
        "jobmanager": java("flink", "1g", f"{runtime}.entrypoint.StandaloneSessionClusterEntrypoint", *settings),
        **dict.fromkeys(TASK_MANAGERS, task_manager),
        "jobserver": java("flink", "1g", *job_server, "--expansion-port", "0"),
        "expansion": java(
            "flink", "512m", "org.apache.beam.sdk.expansion.service.ExpansionService", _port(EXPANSION), *expansion
        ),
        "workers": [sys.executable, Path(__file__).with_name("workers.py"), WORKERS],
        "kafka": java("kafka", "512m", "kafka.Kafka", "kafka.properties"),
    }


def _port(address):
    return address.partition(":")[2]


def _start(name):
    with (folder() / f"{name}.log").open("a") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = psutil.Popen(_commands()[name], cwd=folder(), start_new_session=True, **streams)
    (folder() / f"{name}.pid").write_text(str(process.pid))
    return process


def _stop():
    for path in folder().glob("*.pid"):
        with suppress(psutil.NoSuchProcess):
            kill_family(psutil.Process(int(path.read_text())))


def _prepare():
    (folder() / "config.yaml").write_text(_FLINK_SETTINGS.format(folder=folder()))
    (folder() / "kafka.properties").write_text(_KAFKA_SETTINGS)
    key = ("-keystore", "kafka.p12", "-storepass", KAFKA_PASSWORD, "-alias", "kafka")
    storage = ("kafka.tools.StorageTool", "format", "--config", "kafka.properties", "--cluster-id", "newsbeam")
    for command in (
        ["keytool", "-genkeypair", *key, "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "SAN=dns:localhost"],
        ["keytool", "-exportcert", *key, "-rfc", "-file", "kafka.pem"],
        java("kafka", "256m", *storage),
    ):
        done = subprocess.run(command, cwd=folder(), capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def _await(process, address):
    wait_until(lambda: int(_port(address)) in {one.port for one in listeners(process)}, process)


def print_logs():
    """Their ends, without Java's frames."""
    for log in sorted(folder().glob("*.log")):
        lines = [line[:300] for line in log.read_text().splitlines() if not line.startswith("\tat ")]
        print(f"--- {log.name}", *lines[-30:], sep="\n")


def main(command):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This network has more than loopback: start the cluster with `make cluster`.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with ExitStack() as stack:
        os.environ[_FOLDER] = stack.enter_context(tempfile.TemporaryDirectory(prefix="newsbeam-cluster-"))
        os.environ |= {"PATH": f"{BIN}:{os.environ['PATH']}", "OPENBLAS_NUM_THREADS": "1"}
        stack.callback(_stop)
        with ExitStack() as starting:
            starting.push(lambda failure, *_: failure and print_logs())
            _prepare()
            started = {name: _start(name) for name in _commands()}
            ports = {"jobmanager": FLINK, "jobserver": JOB_SERVER, "expansion": EXPANSION, "workers": WORKERS}
            for name, address in (ports | {"kafka": SECURE_KAFKA}).items():
                _await(started[name], address)
            wait_until(lambda: flink("overview")["taskmanagers"] == len(TASK_MANAGERS))
        print(f"Kafka is at {KAFKA}, and the logs are in {folder()}. For Flink, give:", *ON_FLINK, flush=True)
        return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
