import http.client
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from scripts.driving import ROOT, serve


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
def test_ctrl_c_is_a_quiet_way_out(capfd):
    with serve() as server:
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", "/_stcore/health")  # which it answers once it is running
            connection.getresponse()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert not capfd.readouterr().err
