"""A pool that starts a process for each of Beam's Python workers. Its argument is the address to listen on.

Beam's own pool serves one TaskManager: they all number their workers alike, and so would stop each other's.
"""

import multiprocessing
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
from apache_beam.portability.api import beam_fn_api_pb2, beam_fn_api_pb2_grpc
from apache_beam.runners.worker.sdk_worker import SdkHarness

_PROCESSES = multiprocessing.get_context("forkserver")


class _Pool(beam_fn_api_pb2_grpc.BeamFnExternalWorkerPoolServicer):
    def StartWorker(self, request, _):  # noqa: N802
        _PROCESSES.Process(target=_work, args=(request.control_endpoint.url, request.worker_id)).start()
        return beam_fn_api_pb2.StartWorkerResponse()

    def StopWorker(self, *_):  # noqa: N802
        return beam_fn_api_pb2.StopWorkerResponse()


def _work(address, name):
    """It ends when its TaskManager hangs up or dies, even in the middle of a step."""
    try:
        SdkHarness(address, worker_id=name).run()
    finally:
        os._exit(0)


if __name__ == "__main__":
    _PROCESSES.set_forkserver_preload(["apache_beam.runners.worker.sdk_worker"])
    server = grpc.server(ThreadPoolExecutor(1))
    beam_fn_api_pb2_grpc.add_BeamFnExternalWorkerPoolServicer_to_server(_Pool(), server)
    server.add_insecure_port(sys.argv[1])
    server.start()
    server.wait_for_termination()
