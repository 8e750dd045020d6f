"""Stands in for what Windows has and Wine 8 lacks. `.ci/try-wine` runs it in every process."""

import _winapi
import sys

import psutil


def _refuse(process):
    raise psutil.AccessDenied(process.pid)


sys.modules["_wmi"] = None
del _winapi.CopyFile2
psutil.Process.memory_full_info = _refuse
