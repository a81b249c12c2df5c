"""Print the path of this machine's newest CPython, from the PATH and from pyenv."""

import os
import re
import subprocess
import sys
from pathlib import Path

ASK = "import sys; print(*sys.version_info[:3]) if sys.version_info[3] == 'final' else None"


def version_of(python: Path) -> list[int]:
    """Empty for a pre-release, and for one of pyenv's shims that leads nowhere."""
    answer = subprocess.run([python, "-c", ASK], capture_output=True, text=True)
    return [int(number) for number in answer.stdout.split()]


def candidates() -> list[Path]:
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    folders = [*pyenv.glob("versions/3.*/bin"), *map(Path, os.get_exec_path())]
    files = (file for folder in folders for file in folder.glob("python3.*"))
    return [Path(sys.executable), *(f for f in files if re.fullmatch(r"python3\.\d\d", f.name))]


if __name__ == "__main__":
    print(max(candidates(), key=version_of))
