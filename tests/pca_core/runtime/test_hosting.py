import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from pca_core import InputError, command
from pca_core.datasets.published import MissingSetError
from pca_core.importing.loading import read_hosted
from pca_core.runtime import hosting
from tests.pictures import class_photos, zipped


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["eigenfaces", *arguments])
    with pytest.raises(SystemExit) as end:
        command.main()
    return end.value.code


@pytest.fixture
def laptop(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.0.2.7"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_the_address_for_the_class_is_found_without_a_socket(laptop, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert hosting.addresses_for_others("0.0.0.0") == ["192.0.2.7", "172.17.0.1"]
    assert hosting.addresses_for_others("10.1.2.3") == ["10.1.2.3"]
    assert not any(map(hosting.addresses_for_others, ["127.0.0.1", "localhost", "::1"]))


def test_the_announcement_says_once_who_can_open_it(laptop, capsys):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        command._announce("0.0.0.0", port, no_browser=True)
        command._announce("127.0.0.1", port, no_browser=True)
    printed = capsys.readouterr().out
    assert f"For the class: http://192.0.2.7:{port}" in printed
    assert printed.count("Everyone on that network") == 1


def test_the_hosts_photos_are_aligned_and_come_with_a_reminder(orl, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(hosting, "options", hosting.HostOptions())
    path = tmp_path / "class.zip"
    path.write_bytes(zipped(class_photos(orl, ["Ada", "Bo"]) | {"Class/Bo/x.jpg": b"?"}))
    command._offer(str(path))
    printed = capsys.readouterr().out
    assert "consent" in printed and "x.jpg" in printed
    assert hosting.options.dataset.images.shape == (6, 76, 64)


def test_a_wrong_path_ends_the_command_with_a_message(monkeypatch, tmp_path):
    assert "no file or folder" in run(monkeypatch, "--dataset", str(tmp_path / "none"))
    with pytest.raises(InputError, match="No images"):
        read_hosted(str(tmp_path))


def test_fetch_tries_every_missing_set_and_reports_a_failure(monkeypatch, tmp_path, capsys):
    tried = []

    def download(published, _):
        tried.append(published.files[0].name[:5])
        if tried[-1] == "olive":
            raise MissingSetError("The download failed.")

    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))
    monkeypatch.setattr(command, "download", download)
    assert run(monkeypatch, "--fetch", "olivetti", "orl", "--fetch", "mnist") == 1
    assert tried == ["olive", "train", "t10k-"]
    assert capsys.readouterr().err == "The download failed.\n"


def test_fetch_leaves_a_good_copy_alone(monkeypatch, data_file):
    data_file("olivettifaces.mat")
    monkeypatch.delattr(command, "download")
    assert run(monkeypatch, "--fetch", "olivetti") == 0
