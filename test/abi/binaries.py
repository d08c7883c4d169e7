"""Runs programs, and reads shared libraries with binutils."""

import re
import subprocess


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def symbols(library, *options):
    """The address, kind and name of each symbol that a library defines."""
    rows = map(str.split, run("nm", "--defined-only", *options, library).splitlines())
    return [(int(address, 16), kind, name) for address, kind, name in rows]


def exports(library):
    """As `name@@version`, without the entries that only define a version."""
    return {name for _, kind, name in symbols(library, "--dynamic") if kind != "A"}


def dynamic_entries(library, tag):
    return re.findall(rf"\({tag}\).*\[(.*)\]", run("readelf", "--dynamic", library))
