"""What a process and its helper use, added together, from Linux's /proc."""

import os
import re
from pathlib import Path


def _family(process):
    """The folders of a process and its children."""
    children = (
        stat.parent for stat in Path("/proc").glob("[0-9]*/stat") if _is_child(stat, process.pid)
    )
    return [Path("/proc", str(process.pid)), *children]


def _fields(stat):
    return stat.read_text().rpartition(")")[2].split()


def _is_child(stat, parent):
    try:
        return int(_fields(stat)[1]) == parent
    except OSError:  # It has just ended.
        return False


def cpu_seconds(process):
    ticks = (int(tick) for one in _family(process) for tick in _fields(one / "stat")[11:13])
    return sum(ticks) / os.sysconf("SC_CLK_TCK")


def megabytes(process, measure="VmRSS"):
    """Libraries that both have loaded count twice."""
    statuses = ((one / "status").read_text() for one in _family(process))
    return sum(int(re.search(rf"{measure}:\s+(\d+)", it)[1]) for it in statuses) * 1024 / 1e6


def peak_megabytes(process):
    return megabytes(process, "VmHWM")
