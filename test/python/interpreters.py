"""Runs code in a new Python, since a process can be activated only once."""

import os
import subprocess
import sys
import textwrap

PACKAGES = "lib/python3/site-packages"
LOADER = "lib/libur_loader.so.0"
PRELUDE = """
import os, urchin
def mapped(name):
    lines = open("/proc/self/maps").read().splitlines()
    return sorted({line[line.index("/"):] for line in lines if name in line.split("/")[-1]})
"""


def attempt(code, command=(sys.executable,), cwd=None, **variables):
    return subprocess.run(
        [*command, "-B", "-c", PRELUDE + textwrap.dedent(code)],
        env={"PATH": "", **variables},
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=240,
    )


def output(code, **options):
    result = attempt(code, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def compile_foreign_loader(folder):
    """Stands for Intel's: the same name, and none of Urchin's additions."""
    library = folder / "libur_loader.so.0"
    flags = ["-shared", f"-Wl,-soname,{library.name}", "-xc", "-", "-o", library]
    subprocess.run([os.environ["CC"], *flags], input=b"void urLoaderInit(void) {}", check=True)
    return library
