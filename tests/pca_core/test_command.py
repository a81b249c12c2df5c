import signal
import socket
import subprocess
import sys

import psutil
import pytest

from scripts.driving import ROOT, serve
from tests.waiting import eventually


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = python("-m", "pca_core", "--port", port, "--no-browser")
    assert result.returncode == 1
    assert f"port {port}" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("port", ["70000", "eighty"])
def test_an_impossible_port_is_refused(port):
    assert "from 1 to 65535" in python("-m", "pca_core", "--port", port).stderr


def test_the_core_imports_nothing_heavy():
    modules = python("-c", "import sys, pca_core.command; print(*sys.modules)").stdout.split()
    assert "pca_core.pca" in modules
    assert not {"streamlit", "plotly", "sklearn", "scipy", "cv2"} & set(modules)


@pytest.mark.slow
@pytest.mark.parametrize("way", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_and_kill_are_quiet_ways_out(capfd, way):
    with serve() as server:
        # The worker starts last, and leaves locks behind if it is not stopped in good order.
        assert eventually(lambda: len(psutil.Process(server.process.pid).children()) > 1)
        server.process.send_signal(way)
        assert server.process.wait(30) == 0
    assert not capfd.readouterr().err
