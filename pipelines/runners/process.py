"""How a process of ours is set up, be it the command or one of its workers."""

import atexit
import ctypes
import gc
import logging
import os
import sys
from importlib import import_module

# Options of glibc's mallopt.
_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -2, -3, -8


def prepare_process() -> None:
    # The models' matrices are small: a second thread only spins, and takes a core from Beam's workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Rows hold no cycles, yet the collector would walk them all again and again, and once more on the way out.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    _keep_freed_memory()
    # Libraries log tracebacks of faults that are reported in one line.
    level, handler = logging.INFO if os.environ.get("NEWSBEAM_DEBUG") else logging.CRITICAL, logging.StreamHandler()
    handler.setLevel(level)  # some set their own logger's level
    logging.basicConfig(level=level, handlers=[handler])


def _keep_freed_memory() -> None:
    """Each batch frees large arrays that the next needs again, and pages handed back must be faulted in anew."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        for option, size in ((_TRIM_THRESHOLD, 512 << 20), (_TOP_PAD, 64 << 20), (_MMAP_THRESHOLD, 32 << 20)):
            mallopt(option, size)
        mallopt(_ARENA_MAX, 1)  # or each thread would keep its own
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def prepare_worker() -> None:
    """It loads what it will need while the command loads Beam."""
    prepare_process()
    if sys.platform != "win32":
        os.nice(5)  # the command links, and all else waits for that
    import_module("newsbeam.transforms.parts.update")
    for package in ("stories", "summary"):
        import_module(f"newsbeam.core.{package}.fitted").packaged_model()
    gc.freeze()
