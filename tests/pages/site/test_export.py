import gzip
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from pages.explore.page import EXPLORE
from pages.site import export
from pages.site.files import Files
from pages.site.prose import prose
from pages.site.states import Scope, states_of
from pca_core import InputError, command
from pca_core.writing import UNFINISHED
from tests.pictures import png, zipped

NAME = "<img src=x onerror=a()> $x$"


@pytest.fixture
def run(monkeypatch, orl, tmp_path):
    """Run the command, for Explore alone and on a few faces."""
    monkeypatch.setattr(export, "FEATURES", export.FEATURES[:1])
    monkeypatch.setattr(command, "cached_dataset", lambda _: orl.subset(np.arange(400) < 4))
    monkeypatch.setattr(command, "SITE_SETS", ("orl",))

    def run(*arguments):
        monkeypatch.setattr(
            sys, "argv", ["eigenfaces", "--site", str(tmp_path / "site"), *arguments]
        )
        command.main()
        return tmp_path / "site"

    return run


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def add_own_files(folder):
    own = {folder / name: b"mine" for name in ("CNAME", "learn/handout.pdf", "_live/my notes.txt")}
    for path, content in own.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return own


def test_a_marker_that_lists_folders_costs_the_user_no_file(run, tmp_path):
    folder = tmp_path / "site"
    old = [folder / name for name in ("learn/index.html", "_live/0123456789ab/code/a.js")]
    for path in old:
        path.parent.mkdir(parents=True)
        path.touch()
    (folder / ".eigenfaces-site").write_text("_live\n_packed\nindex.html\nlearn")
    own = add_own_files(folder)
    assert own.items() <= contents(run()).items()
    assert not any(path.exists() for path in old)


def test_a_users_file_in_the_place_of_a_new_page_is_not_overwritten(run, monkeypatch):
    folder = run()
    (folder / "again").mkdir()
    (folder / "again" / "index.html").write_text("mine")
    before = contents(folder)
    monkeypatch.setattr(export, "FEATURES", [EXPLORE, replace(EXPLORE, path="again")])
    with pytest.raises(SystemExit, match="is not the site’s own"):
        run()
    assert contents(folder) == before


def test_a_new_export_replaces_only_its_own_files_and_a_failure_nothing(run, monkeypatch, orl):
    folder = run()
    written = set(contents(folder))
    own = add_own_files(folder)
    monkeypatch.setattr(command, "cached_dataset", lambda _: orl.subset(np.arange(400) < 5))
    before = contents(run())
    assert own.items() <= before.items()
    stale = [path for path in written if "sets" in path.parts]
    assert stale and not any(path.parent.exists() for path in stale)

    def fail(*_):
        raise InputError("planted")

    monkeypatch.setattr(export, "write_page", fail)
    with pytest.raises(SystemExit, match="planted"):
        run()
    assert contents(folder) == before


def test_it_writes_into_a_repository_after_a_killed_export_and_shows_progress(
    run, tmp_path, capsys
):
    with subprocess.Popen([sys.executable, "-c", ""]) as killed:
        left = tmp_path / "site" / f"{UNFINISHED}{killed.pid}-x"
    for folder in (left / "new", tmp_path / "site" / ".git"):
        folder.mkdir(parents=True)
    (tmp_path / "site" / ".nojekyll").touch()
    folder = run()
    assert (folder / "index.html").exists() and (folder / ".git").exists() and not left.exists()
    assert "Writing page 1 of 1: Explore" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "has other files"), (["--sets", "yale"], "research use"), (["--url", "a.org"], "https")],
)
def test_refusals_write_nothing(run, tmp_path, arguments, cause):
    (folder := tmp_path / "site").mkdir()
    (folder / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match=cause):
        run(*arguments)
    assert contents(folder) == {folder / "index.html": b"mine"}


def test_the_hosts_set_goes_without_file_names_and_its_names_stay_text(run, orl, tmp_path, capsys):
    photos = {
        f"{who}/secret{i}.png": png(orl.images[i]) for i, who in enumerate([NAME, NAME, "Bo"])
    }
    (tmp_path / "class.zip").write_bytes(zipped(photos))
    files = contents(run("--dataset", str(tmp_path / "class.zip")))
    assert "to the whole world" in capsys.readouterr().out
    packed = {
        path: gzip.decompress(data) for path, data in files.items() if "_packed" in path.parts
    }
    assert not [path for path, data in packed.items() if b"secret1" in data]
    views = b"".join(data for path, data in packed.items() if path.parent.name == "views")
    assert views and b"<img src=x" not in views
    assert len({path.parent for path in packed if path.parent.parent.name == "sets"}) == 1


def test_explore_has_every_setting_however_many_people_there_are(orl):
    faces = replace(orl, images=orl.images[:, ::8, ::8], labels={"subject": np.arange(400) // 2})
    states = states_of(EXPLORE, EXPLORE.site, faces, True, Files({}), Scope((), ()))
    assert not states.left_out
    assert len(states.index) == 2 * 4  # each view, bare or not


def test_what_is_left_out_is_said(run, monkeypatch, capsys):
    plan = replace(EXPLORE.site, sections=(), by_link=(), most_states=1)
    monkeypatch.setattr(export, "FEATURES", [replace(EXPLORE, site=plan)])
    run()
    assert "settings need the app: view." in capsys.readouterr().out


def test_prose_has_formulas_but_no_markup():
    assert "<msup>" in prose("$x^2$") and "&lt;b&gt;" in prose("<b>")
