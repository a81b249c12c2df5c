import shutil
import subprocess
import sys
import zipfile

import psutil
from playwright.sync_api import expect

from scripts.driving import ROOT, serve
from tests.pages.actions import expect_k


def test_the_wheel_starts_from_any_folder(visit, tmp_path):
    run = {"check": True, "capture_output": True}
    subprocess.run([sys.executable, "-m", "build", "-nw", "-o", tmp_path, ROOT], **run)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        top_level = {name.split("/")[0] for name in archive.namelist()}
    assert {name for name in top_level if not name.endswith(".dist-info")} == {"pca_core"}

    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", "-t", site, wheel], **run)
    (tmp_path / "app.py").write_text("raise SystemExit('a different app')")
    command = [shutil.which("eigenfaces", path=site / "bin"), "--no-browser", "--port"]
    with serve(command, env={"PYTHONPATH": str(site)}, cwd=tmp_path) as installed:
        page = visit(at=installed)
        expect_k(page, 10)
        expect(page.get_by_text("Deploy")).to_have_count(0)


def test_plain_streamlit_run_listens_on_loopback_only(visit):
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.baseUrlPath=a/b"]
    with serve([*command, "--server.port"]) as plain:
        expect_k(visit("/a/b/?k=4", at=plain), 4)
        sockets = psutil.Process(plain.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
