"""The `eigenfaces` command."""

import argparse
import runpy
import socket
import sys
import threading
import time
import webbrowser

from pca_core.paths import APP_FOLDER

DEFAULT_PORTS = range(8501, 8601)
EVERY_INTERFACE = ("0.0.0.0", "::")


def main() -> None:
    parser = argparse.ArgumentParser(prog="eigenfaces", description="Start the Eigenfaces app.")
    parser.add_argument(
        "--port", type=_port, metavar="N", help="default: the first free port from 8501"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="H",
        help="the address to listen on (default: 127.0.0.1, this machine only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args()

    try:
        port = _free_port(options.host, [options.port] if options.port else list(DEFAULT_PORTS))
    except OSError as error:
        parser.exit(
            1,
            f"Cannot listen on {options.host}, port {options.port or DEFAULT_PORTS[0]}: "
            f"{error.strerror}. Choose another --port or --host.\n",
        )

    here = "localhost" if options.host in ("127.0.0.1", *EVERY_INTERFACE) else options.host
    threading.Thread(target=_announce, args=(here, port, options.no_browser), daemon=True).start()

    sys.argv = [
        *("streamlit", "run", str(APP_FOLDER / "app.py")),
        f"--server.address={options.host}",
        f"--server.port={port}",
        "--logger.hideWelcomeMessage=true",
    ]
    runpy.run_module("streamlit", run_name="__main__")


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; choose one from 1 to 65535")
    return int(text)


def _free_port(host: str, candidates: list[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in candidates:
        try:
            socket.create_server((host, port), family=family).close()
            break
        except OSError:
            if port == candidates[-1]:
                raise
    return port


def _announce(host: str, port: int, no_browser: bool) -> None:
    """Print the address, and open it, once the server answers."""
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.05)
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    print(f"Eigenfaces is running at {address} (Ctrl+C stops it)", flush=True)
    if not no_browser:
        webbrowser.open(address)
