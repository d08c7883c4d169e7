"""Finds out which release of DPC++ this Python environment has."""

import functools
import mmap
import os
import re
import sys
from pathlib import Path

FIRST = "2025.3"
# From this release on, libsycl has a loader linked in.
_OWN_LOADER_SINCE = "2026.2"
# The text that precedes the release in a library of Urchin's, and in one built by Intel's compiler.
_RELEASE_MARKERS = (b"Urchin\0\0Urchin for DPC++ ", b"oneAPI DPC++/C++ Compiler ")
_BY_SONAME = {"libsycl.so.8": FIRST, "libsycl.so.9": "2026.0"}


def numbers_in(name: str) -> tuple[int, ...]:
    """A key that orders releases or sonames: 2026.10 is later than 2026.2."""
    return tuple(map(int, re.findall(r"\d+", name)))


def has_own_loader(release: str) -> bool:
    """Whether the release's libsycl has a loader linked in. An unknown release is assumed to."""
    is_known = re.fullmatch(r"\d+\.\d+", release)
    return not is_known or numbers_in(release) >= numbers_in(_OWN_LOADER_SINCE)


@functools.cache
def of_file(library: Path) -> str | None:
    """The release that a library was built for, if the file names one."""
    with library.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
        for marker in _RELEASE_MARKERS:
            at = data.rfind(marker)
            if at >= 0 and (found := re.match(rb"\d{4}\.\d+", data[at + len(marker) :][:16])):
                return found[0].decode()
    return None


def of_environment() -> str:
    """The release of the libsycl that this Python would load, or FIRST if there is none."""
    # Wheels and conda packages in PREFIX/lib/pythonX.Y/site-packages load it from PREFIX/lib.
    folders = [Path(entry).parent.parent for entry in sys.path if entry.endswith("-packages")]
    folders += map(Path, filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(":")))
    for folder in folders:
        found = [file for file in folder.glob("libsycl.so.*") if file.name.count(".") == 2]
        for file in sorted(found, key=lambda file: numbers_in(file.name), reverse=True):
            if file.is_file() and file.stat().st_size:
                return of_file(file) or _BY_SONAME.get(file.name, f"the release of {file}")
    return FIRST


def loaded_sycl() -> str | None:
    """The path of the libsycl that is already in the process, if any."""
    mapped = re.search(
        r"/.*/libsycl(-preview)?\.so\.[\d.]+$",
        Path("/proc/self/maps").read_text(errors="replace"),
        re.M,
    )
    return mapped[0] if mapped else None
