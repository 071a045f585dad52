"""The per-user cache of tools, downloads and computed data. It never runs in the browser.

Every entry is named after the content that it was made from, so it cannot go stale.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
PINS = PACKAGE / "pins"
PYODIDE_WHEELS = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
# On data this small, pools of threads gain nothing, and they crawl when another core is busy.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"], "1")


class CourseError(Exception):
    """A problem that the user can mend. It is shown without a traceback."""


def cache_root() -> Path:
    return Path(os.environ.get("UNLABELED_CACHE") or user_cache_path("unlabeled")).resolve()


# Or numba would keep umap-learn's compiled code inside site-packages.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_root() / "numba"))


def files_under(*paths: Path) -> list[Path]:
    """The files at or below these paths, less bytecode and hidden files, in a fixed order."""
    found = []
    for path in paths:
        if path.is_file():
            found.append(path)
        for folder, subfolders, names in os.walk(path):
            subfolders[:] = sorted(s for s in subfolders if s[0] != "." and s != "__pycache__")
            found += [Path(folder, name) for name in sorted(names) if name[0] != "."]
    return found


def fingerprint(parts: Iterable[Path | str]) -> str:
    """A short hash of some strings, and of the names and contents of files and folders."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, str):
            digest.update(part.encode() + b"\0")
            continue
        for file in files_under(part):
            digest.update(file.relative_to(part.parent).as_posix().encode() + b"\0")
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def cached(
    name: str,
    made_from: Iterable[Path | str],
    make: Callable[[Path], object],
    root: Path | None = None,
) -> Path:
    """The folder that `make` fills, made only if no finished one exists for this content."""
    folder = (root or cache_root()) / f"{name}-{fingerprint(made_from)}"
    finished = folder / ".finished"
    if not finished.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)  # left by an interrupted run
                folder.mkdir()
                make(folder)
                finished.touch()
    return folder


def wheels(pins: str) -> Path:
    """A folder holding the wheels that `pins/PINS.txt` lists, checked against its hashes."""
    listing = PINS / f"{pins}.txt"

    def download(folder: Path) -> None:
        print(f"Downloading the pinned {pins} packages", file=sys.stderr)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        exactly = ["--no-deps", "--require-hashes", "--only-binary=:all:", *PYODIDE_WHEELS]
        if subprocess.call([*pip, *exactly, "-r", str(listing), "-d", str(folder)]):
            raise CourseError(f"Could not download the packages in {listing}. Are you online?")

    return cached(f"wheels-{pins}", [listing], download)
