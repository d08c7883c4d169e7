"""Runs programs, and reads shared libraries with binutils."""

import re
import subprocess
from pathlib import Path


def run(
    *command: str | Path,
    input: str | None = None,
    cwd: Path | None = None,
    env: dict[str, str] | None = None,
) -> str:
    result = subprocess.run(command, capture_output=True, text=True, input=input, cwd=cwd, env=env)
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} failed: {result.stdout}{result.stderr}")
    return result.stdout


def symbols(library: Path, *options: str) -> list[tuple[int, str, str]]:
    """The address, kind and name of each symbol that a library defines."""
    rows = map(str.split, run("nm", "--defined-only", *options, library).splitlines())
    return [(int(address, 16), kind, name) for address, kind, name in rows]


def exports(library: Path) -> set[str]:
    """As `name@@version`, without the entries that only define a version or cannot be linked to."""
    names = {name for _, kind, name in symbols(library, "--dynamic") if kind != "A"}
    return {name for name in names if name.count("@") != 1}


def dynamic_entries(library: Path, tag: str) -> list[str]:
    return re.findall(rf"\({tag}\).*\[(.*)\]", run("readelf", "--dynamic", library))
