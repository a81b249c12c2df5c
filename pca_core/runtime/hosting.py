"""Hold what the person who starts the app has decided, and where others can reach it."""

import ipaddress
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from pca_core.images.dataset import Dataset

# The names, in links, of sets of people's own photos that every visitor sees.
HOSTED = "host"
CLASS = "class"
FOR_ALL = (HOSTED, CLASS)
EVERY_INTERFACE = ("0.0.0.0", "::", "")


@dataclass
class HostOptions:
    dataset: Dataset | None = None
    collection: Any = None  # the `ClassSet`, if the class is building one
    upload_bytes: int | None = None  # for all visitors together
    # Holds so many bytes of the present visitor's share. The server supplies it.
    reserve: Callable[[int], AbstractContextManager[object]] = nullcontext


# The command fills this in, and then runs the app in the same process.
options = HostOptions()


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def url(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def addresses_for_others(host: str) -> list[str]:
    """Return where a server that listens on `host` can be found, likeliest first.

    Nothing is sent.
    """
    import psutil

    if host not in EVERY_INTERFACE:
        return [] if is_loopback(host) else [host]
    states = psutil.net_if_stats()
    found = [
        (name, ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    # Containers, virtual machines and VPNs add addresses that a phone in the room cannot reach.
    virtual = ("docker", "br-", "bridge", "veth", "virbr", "vm", "virtual", "tun", "utun", "tail")
    found.sort(key=lambda pair: (pair[0].lower().startswith(virtual), pair[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]
