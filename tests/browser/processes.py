"""Stopping the servers that tests start."""

import subprocess

GRACE_SECONDS = 5


def stop(server):
    """Jupyter sometimes hangs on its way out, waiting for a worker thread."""
    server.terminate()
    try:
        server.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()
