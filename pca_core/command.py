"""Read the options of the `eigenfaces` command, and carry them out."""

import argparse
import gc
import importlib
import re
import runpy
import signal
import socket
import sys
import threading
import time
import webbrowser
from dataclasses import replace
from functools import partial

from pca_core.collection.class_set import ClassSet
from pca_core.datasets import BUILT_IN, cached_dataset, varied
from pca_core.datasets.download import download
from pca_core.datasets.published import MissingSetError, Published
from pca_core.diagnosis import command as diagnosis_command
from pca_core.errors import InputError
from pca_core.exploring import ExplorePage, page_for
from pca_core.faces.alignment import find_frame
from pca_core.images.archives import user_path
from pca_core.images.dataset import Dataset
from pca_core.importing.loading import read_hosted
from pca_core.importing.read.skipped import list_skipped
from pca_core.runtime import hosting, progress
from pca_core.runtime.fits import all_weights, cached_model
from pca_core.runtime.paths import APP_FOLDER, data_folder

DEFAULT_PORTS = range(8501, 8601)
SITE_SETS = ("orl", "orl-relit", "orl-varied", "digits")
PUBLISHING = (
    "The site publishes these faces and their names to the whole world, and copies stay on "
    "visitors’ devices. Put it online only with the consent of everybody in them."
)
HANDING_OUT = (
    "The file holds these faces and their names, for anybody who gets it. Hand it out only with "
    "the consent of everybody in them."
)
CONSENT = (
    "Every visitor can see and save these photos and their names. "
    "Ask the people in them for their consent."
)


def main() -> None:
    options = _parser().parse_args()
    try:
        if options.diagnose is not None:
            sys.exit(diagnosis_command.run(options.diagnose, options.against, options.marks))
        if options.against or options.marks:
            raise InputError("--against and --marks are for marking. Add --diagnose PATH.")
        if options.fetch:
            fetched = [_fetch(name) for name in options.fetch]
            sys.exit(0 if all(fetched) else 1)
        if options.page is not None:
            _write_page(options)
            return
        if options.site is not None:
            _write_site(options)
            return
        if options.sets or options.url:
            raise InputError("--sets and --url are for a static site. Add --site FOLDER.")
        port = _free_port(options.host, [options.port] if options.port else list(DEFAULT_PORTS))
        if options.dataset is not None:
            _offer(options.dataset)
    except InputError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    if options.upload_memory:
        hosting.options.upload_bytes = options.upload_memory * 2**20

    if options.collect:
        hosting.options.collection = ClassSet()

    if not hosting.options.dataset:  # on another core, while Streamlit is imported
        threading.Thread(target=lambda: all_weights(cached_dataset("orl")), daemon=True).start()
    gc.disable()  # while Streamlit and the app are imported. The app's lifespan ends that.
    announcement = (options.host, port, options.no_browser)
    threading.Thread(target=_announce, args=announcement, daemon=True).start()
    sys.argv = [
        *("streamlit", "run", str(APP_FOLDER / "app.py")),
        f"--server.address={options.host}",
        f"--server.port={port}",
        "--logger.hideWelcomeMessage=true",
    ]
    # The server shuts down first, and then passes the signal on. It is the way out, and no failure.
    for request_to_stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request_to_stop, lambda *_: sys.exit(0))
    runpy.run_module("streamlit", run_name="__main__")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="eigenfaces", description="Start the Eigenfaces app.")
    add = parser.add_argument
    add("--port", type=_port, metavar="N", help="default: the first free port from 8501")
    add(
        "--host",
        default="127.0.0.1",
        metavar="H",
        help="the address to listen on: 0.0.0.0 for a class (default: this machine only)",
    )
    add("--no-browser", action="store_true", help="do not open a browser")
    add(
        "--dataset",
        metavar="PATH",
        help="offer the photos in a folder, archive or array file to every visitor",
    )
    add(
        "--upload-memory",
        type=_megabytes,
        metavar="MB",
        help="the memory for all visitors' uploads together",
    )
    add(
        "--fetch",
        action="extend",
        nargs="+",
        choices=BUILT_IN,
        metavar="NAME",
        help=f"download sets into the data folder, and exit: {', '.join(BUILT_IN)}",
    )
    add(
        "--diagnose",
        metavar="PATH",
        help="check the arrays of a PCA in an .npz or .mat file, or a folder of such, and exit",
    )
    add("--against", metavar="FILE", help="the solution that fixes the images, the arrays and k")
    add("--marks", metavar="TABLE", help="write a CSV file with a row for each submission")
    add("--collect", action="store_true", help="let a class build a set from its own faces")
    add("--site", metavar="FOLDER", help="write a static site into this folder, and exit")
    add("--page", metavar="FILE", help="write Explore as one HTML file, and exit")
    add(
        "--sets",
        action="extend",
        nargs="+",
        default=[],
        choices=BUILT_IN,
        metavar="NAME",
        help=f"the set for --page, or sets for the site beyond {', '.join(SITE_SETS)}",
    )
    add("--url", metavar="ADDRESS", help="where the site will be, for its QR code")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; choose one from 1 to 65535")
    return int(text)


def _megabytes(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of megabytes, such as 2048")
    return int(text)


def _fetch(name: str) -> bool:
    """Download a set, and tell whether it is now on this machine."""
    entry = BUILT_IN[name]
    if not isinstance(entry.source, Published):
        print(f"{entry.title}: comes with Eigenfaces.")
        return True
    print(f"{entry.credit} Terms: {entry.terms}", flush=True)
    try:
        for published in (entry.source, *entry.source.extras):
            with progress.told(_count):
                try:
                    published.load()
                except MissingSetError:
                    download(published, lambda done, _: _status(f"{done / 2**20:,.0f} MB"))
            print(f"{published.title}: checked, in {data_folder()}")
    except InputError as error:
        print(error, file=sys.stderr)
        return False
    return True


def _offer(path: str) -> None:
    dataset, skipped = read_hosted(path, _count)
    if skipped:
        print(f"Skipped: {list_skipped(skipped)}")
    cached_model(dataset)
    hosting.options.dataset = dataset
    count, h, w = dataset.images.shape[:3]
    aligned = ", aligned" if dataset.traits.frame else ""
    print(f"Your set has {count:,} images of {h} x {w}{aligned}. {CONSENT}", flush=True)


def _write_page(options: argparse.Namespace) -> None:
    if len(options.sets) + (options.dataset is not None) > 1 or options.site or options.url:
        raise InputError("--page takes one set: give --dataset PATH or --sets NAME, and no more.")
    if not options.page:
        raise InputError("--page needs the name of a file.")
    is_usual = not options.sets and options.dataset is None
    (dataset,) = _sets_to_publish(
        ["orl"] if is_usual else options.sets, options.dataset, HANDING_OUT
    )
    page = ExplorePage(page_for(dataset))
    page.save(options.page)
    print(
        f"The page is in {options.page}, with {len(page.html) / 1e6:.1f} MB. Open it in a browser."
    )


def _sets_to_publish(names: list[str], path: str | None, warning: str) -> list[Dataset]:
    """Return the set at a path, without its file names, and then these built-in sets."""
    if refused := [name for name in names if not BUILT_IN[name].may_be_published]:
        entry = BUILT_IN[refused[0]]
        raise InputError(f"{entry.title} may not be published. Its terms: {entry.terms}")
    if names:
        print(f"Reading the sets: {', '.join(names)}", flush=True)
    sets = [cached_dataset(name) for name in names]
    if path is not None:
        print(warning, flush=True)
        dataset, skipped = read_hosted(path, _count)
        if skipped:
            print(f"Skipped: {list_skipped(skipped)}")
        sets.insert(0, replace(dataset, traits=replace(dataset.traits, files=())))
    return sets


def _write_site(options: argparse.Namespace) -> None:
    if options.url and not re.match(r"https?://[^/\s]", options.url):
        raise InputError(
            f"{options.url!r} is not an address. Give the whole address, starting with https://."
        )
    if not options.site:
        raise InputError("--site needs the name of a folder.")
    usual = SITE_SETS if options.dataset is None else ()
    names = list(dict.fromkeys([*usual, *options.sets]))
    sets = _sets_to_publish(names, options.dataset, PUBLISHING)
    if not find_frame(sets[0]) and varied.NAME not in names:
        sets.append(cached_dataset(varied.NAME))  # Your face needs a set of faces
    sys.path.insert(0, str(APP_FOLDER))
    folder = user_path(options.site)
    export = importlib.import_module("pages.site.export")
    export.write_site(folder, sets, options.url, partial(print, flush=True))
    print(f"The site is in {folder}. To try it: python -m http.server --directory {folder}")


def _count(done: int, total: int) -> None:
    _status(f"{done} of {total}")


def _status(text: str) -> None:
    """Print a line that the next one overwrites."""
    if sys.stderr.isatty():
        print(f"{text:<50}", end="\r", file=sys.stderr)


def _free_port(host: str, candidates: list[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in candidates:
        try:
            socket.create_server((host, port), family=family).close()
            return port
        except OSError as error:
            reason = error.strerror
    raise InputError(
        f"Cannot listen on {host}, port {candidates[0]}: {reason}. Choose another --port or --host."
    )


def _announce(host: str, port: int, no_browser: bool) -> None:
    """Print the addresses, and open the app, once the server answers."""
    here = "localhost" if host in ("127.0.0.1", *hosting.EVERY_INTERFACE) else host
    while True:
        try:
            socket.create_connection((here, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.05)
    lines = [f"Eigenfaces is running at {hosting.url(here, port)} (Ctrl+C stops it)"]
    if others := [hosting.url(other, port) for other in hosting.addresses_for_others(host)]:
        lines.append(f"For the class: {' or '.join(others)}")
        lines.append("Everyone on that network can open it. Invite, in the app, shows a QR code.")
    elif not hosting.is_loopback(host):
        lines.append("This machine is on no network yet. Join one, and press Invite in the app.")
    opening = hosting.url(here, port)
    if collection := hosting.options.collection:
        opening += "/collect?part=projector"
        lines.append(f"For the projector: {opening}")
        lines.append("Host link, for you alone. Open it on a screen that is not projected:")
        hosts = [*others[:1], hosting.url(here, port)]
        lines += [f"  {url}/collect?key={collection.register.key}" for url in hosts]
    print("\n".join(lines), flush=True)
    if not no_browser:
        webbrowser.open(opening)
