"""Runs each script that is named, in its own folder, and prints what they print as JSON. PyTorch then loads once."""

import contextlib
import io
import json
import runpy
import sys
from pathlib import Path


def output_of(script: Path) -> str:
    with contextlib.chdir(script.parent), contextlib.redirect_stdout(io.StringIO()) as printed:
        runpy.run_path(script.name, run_name="__main__")
    return printed.getvalue()


if __name__ == "__main__":
    print(json.dumps([output_of(Path(name)) for name in sys.argv[1:]]))
