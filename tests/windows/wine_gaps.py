"""Stands in for what Windows has and Wine 8 lacks. `.ci/try-wine` runs it in every process."""

import _winapi
import sys
from multiprocessing.connection import PipeConnection

import psutil

_send_bytes = PipeConnection.send_bytes


def _refuse(process):
    raise psutil.AccessDenied(process.pid)


def _send_something(pipe, data, *span):
    """Wine stalls on an empty message, which is how joblib wakes its own thread."""
    _send_bytes(pipe, data or b"\0", *span)


sys.modules["_wmi"] = None
del _winapi.CopyFile2
psutil.Process.memory_full_info = _refuse
PipeConnection.send_bytes = _send_something
