"""Reports how a profile differs from the headers and libraries of a DPC++ release.

PREFIX is where pip has installed intel-sycl-rt and intel-cmplr-lib-ur, 2026.0 or later. The status
is 1 if anything differs.
"""

import argparse
import ctypes
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import c_header
from binaries import exports, run, symbols

SCRIPTS = Path(__file__).resolve().parents[1]
API_VERSION = 12
UNTOUCHED = 1
Tables = dict[str, list[str | None]]


def differences(topic: str, ours: dict[str, str], theirs: dict[str, str]) -> Iterator[str]:
    for name in sorted(ours.keys() | theirs.keys()):
        if ours.get(name) != theirs.get(name):
            mine, other = (each.get(name, "absent") for each in (ours, theirs))
            yield f"{topic}: {name} is {other} in the release, and {mine} in the profile"


def declared_tables(dpcpp: Path, header: Path) -> Tables:
    """The function in each slot of each member of ur_dditable_t. A reserved slot has None."""
    records = c_header.records(c_header.declarations(dpcpp, header))
    return {
        member: [
            f"ur{match[1]}" if (match := re.fullmatch(r"ur_pfn(\w+)_t", slot)) else None
            for slot in records[table].values()
        ]
        for member, table in records["ur_dditable_t"].items()
    }


def real_tables(prefix: Path) -> Tables:
    """What the getters of Intel's adapter write, which shows slots that no header has."""
    for needed in ("libintlc.so.5", "libsvml.so", "libirng.so", "libimf.so", "libumf.so.1"):
        ctypes.CDLL(str(prefix / "lib" / needed))
    path = prefix / "lib/libur_adapter_level_zero.so.0"
    library = ctypes.CDLL(str(path))
    offsets = {name: offset for offset, kind, name in symbols(path) if kind in "tT"}
    anchor = "urGetAdapterProcAddrTable"
    base = (ctypes.cast(library[anchor], ctypes.c_void_p).value or 0) - offsets[anchor]
    names: dict[int, str] = {}
    for symbol, offset in offsets.items():
        # A mangled name has the length of each part before it.
        if match := re.search(r"(\d+)(ur[A-Z].*)", symbol):
            names[base + offset] = match[2][: int(match[1][-2:])]
    tables: Tables = {}
    for getter in exports(path):
        if match := re.match(r"urGet(\w+)ProcAddrTable", getter):
            slots = (ctypes.c_size_t * 128)(*[UNTOUCHED] * 128)
            library[match[0]](API_VERSION, slots)
            length = max((i + 1 for i, slot in enumerate(slots) if slot != UNTOUCHED), default=0)
            tables[match[1]] = [names.get(slot) for slot in slots[:length]]
    return tables


def compare(dpcpp: Path, prefix: Path, generated: Path, scratch: Path) -> Iterator[str]:
    headers = prefix / "include/unified-runtime"
    ours = c_header.facts(dpcpp, generated / "include/ur_api.h", scratch)
    theirs = c_header.facts(dpcpp, headers / "ur_api.h", scratch)
    for topic in sorted(ours.keys() | theirs.keys()):
        yield from differences(topic, ours[topic], theirs[topic])

    def listed(tables: Tables) -> dict[str, str]:
        return {name: str(slots) for name, slots in tables.items()} | {"order": str(list(tables))}

    tables = declared_tables(dpcpp, generated / "include/ur_ddi.h")
    yield from differences(
        "tables", listed(tables), listed(declared_tables(dpcpp, headers / "ur_ddi.h"))
    )
    for member, real in real_tables(prefix).items():
        slots = tables.get(member, [])
        if len(real) != len(slots) or any(a and a != b for a, b in zip(real, slots, strict=True)):
            yield f"adapter: {member} is {real} in the release, and {slots} in the profile"

    script = (generated / "loader/exports.map").read_text()
    exported = {name.split("@")[0] for name in exports(prefix / "lib/libur_loader.so.0")}
    mine = set(re.findall(r"\b(ur[A-Z]\w+);", script))
    mine -= set(re.findall(r"absent_(\w+)", (generated / "loader/absent.cpp").read_text()))
    yield from differences(
        "exports", dict.fromkeys(mine, "there"), dict.fromkeys(exported, "there")
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/compare-release", description=__doc__)
    parser.add_argument("--dpcpp", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--generated", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("prefix", type=Path, metavar="PREFIX")
    profiles = sorted(path.stem for path in (SCRIPTS / "spec/profiles").glob("*.yaml"))
    parser.add_argument("--profile", choices=profiles, default=profiles[-1])
    given = parser.parse_args()
    if not (given.prefix / "include/unified-runtime/ur_api.h").exists():
        parser.error(f"{given.prefix} has no include/unified-runtime/ur_api.h")
    with tempfile.TemporaryDirectory() as folder:
        generated = given.generated or Path(folder, "generated")
        if not given.generated:
            options = ("--profile", given.profile, "--out", generated)
            run(sys.executable, "-B", "-m", "codegen", *options, cwd=SCRIPTS)
        found = list(compare(given.dpcpp, given.prefix.resolve(), generated, Path(folder)))
    print("\n".join(found) or f"The profile {given.profile} has no difference.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
