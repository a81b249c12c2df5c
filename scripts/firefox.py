"""Drive an ordinary Firefox by WebDriver BiDi, because Playwright cannot."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

from scripts.driving import serve


@contextmanager
def firefox_page(program: str, profile: Path) -> Iterator[Callable[..., Any]]:
    """Gives a function that sends one command to its page, and returns the result."""
    start = [program, "--headless", "--profile", str(profile), "--remote-debugging-port"]
    with (
        serve(start, {"HOME": str(profile)}) as firefox,
        connect(f"ws://127.0.0.1:{firefox.port}/session", max_size=None, proxy=None) as socket,
    ):

        def send(method: str, **parameters: object) -> Any:
            socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
            answer = json.loads(socket.recv(timeout=90))
            if answer["type"] != "success":
                raise RuntimeError(answer)
            return answer["result"]

        send("session.new", capabilities={})
        page = {"context": send("browsingContext.create", type="tab")["context"]}
        yield lambda method, **parameters: send(method, **page, target=page, **parameters)
