"""Checks the layout of the source tree, for scripts/lint.

- No folder under source/ holds more than 30 files.
- Includes between the folders under source/ form no cycle.
- Each adapter's `struct Quirks`, the code that fills it and its page of the manual agree.
"""

import argparse
import graphlib
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

MOST_FILES = 30
# Core reaches the adapter's classes through this header, and those derive from core's own.
BACKEND_HEADER = Path("core/backend.hpp")
QUIRKS_HEADING = "## Driver quirks"

_INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def crowded_folders(root: Path) -> Iterator[str]:
    counts: dict[Path, int] = defaultdict(int)
    for file in _files(root / "source"):
        counts[file.parent.relative_to(root)] += 1
    for folder, count in counts.items():
        if count > MOST_FILES:
            yield f"{folder} holds {count} files, and the limit is {MOST_FILES}; split it up"


def _includes_between_folders(root: Path) -> dict[Path, dict[Path, str]]:
    """Maps each folder to the folders that it includes from, each with one include as an example.

    Folders are relative to source/. A generated header counts with the folder in its name.
    """
    source = root / "source"
    graph: dict[Path, dict[Path, str]] = defaultdict(dict)
    templates = root / "scripts/codegen/templates"
    for top, endings in ((source, (".c", ".h", ".cpp", ".hpp")), (templates, (".hpp.j2",))):
        for file in _files(top):
            name = file.relative_to(top)
            if name == BACKEND_HEADER or not file.name.endswith(endings):
                continue
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                if not (match := _INCLUDE.match(line)):
                    continue
                beside = Path(os.path.normpath(name.parent / match[1]))
                header = beside if (source / beside).is_file() else Path(match[1])
                is_ours = header.parent != Path() and (source / header.parent).is_dir()
                if is_ours and header.parent != name.parent and header != BACKEND_HEADER:
                    example = f"{file.relative_to(root)}:{number} includes {header}"
                    graph[name.parent].setdefault(header.parent, example)
    return graph


def include_cycles(root: Path) -> Iterator[str]:
    graph = _includes_between_folders(root)
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            # graphlib lists each folder before the one that includes from it.
            cycle: list[Path] = error.args[1][::-1]
        steps = [f"\n  {graph[user].pop(used)}" for user, used in pairwise(cycle)]
        yield f"includes form a cycle: {' -> '.join(map(str, cycle))}{''.join(steps)}"


def _code(file: Path) -> str:
    return _COMMENT.sub("", file.read_text(encoding="utf-8"))


def _documented_quirks(page: Path) -> list[str] | None:
    """The names that begin the rows under QUIRKS_HEADING, or None if there is no such heading."""
    text = page.read_text(encoding="utf-8")
    section = re.search(rf"^{QUIRKS_HEADING}$(.*?)(?=^##? |\Z)", text, re.MULTILINE | re.DOTALL)
    return re.findall(r"^\|\s*`([^`]+)`", section[1], re.MULTILINE) if section else None


def _quirk_mismatches(root: Path, adapter: str) -> Iterator[str]:
    header, filler = f"adapters/{adapter}/quirks.hpp", f"adapters/{adapter}/quirks.cpp"
    page = f"docs/{adapter.replace('_', '-')}.md"
    if missing := [name for name in (header, filler, page) if not (root / name).is_file()]:
        yield f"the adapter {adapter} lacks {' and '.join(missing)}, for its driver's quirks"
        return
    struct = re.search(
        r"^struct Quirks \{(.*?)^\};", _code(root / header), re.MULTILINE | re.DOTALL
    )
    if not struct:
        yield f"{header} has no `struct Quirks`"
        return
    documented = _documented_quirks(root / page)
    if documented is None:
        yield f"{page} has no heading `{QUIRKS_HEADING}`"
        return

    for name in re.findall(r"^\s*bool (\w+)(?! = false;)\s*[;={]", struct[1], re.MULTILINE):
        yield f"{header}: declare the quirk as `bool {name} = false;`"
    fields = re.findall(r"^\s*bool (\w+)\s*[;={]", struct[1], re.MULTILINE)
    filled = re.findall(r"\bURCHIN_QUIRK\(\s*report,\s*(\w+),", _code(root / filler))
    for name in fields:
        if name not in documented:
            yield f"{page} has no row for `{name}` under `{QUIRKS_HEADING}`"
        if name not in filled:
            yield f"{filler} has no `URCHIN_QUIRK(report, {name}, ...)`"
    for name in documented:
        if name not in fields:
            yield f"{page} lists the quirk `{name}`, which {header} does not declare"


def quirk_mismatches(root: Path) -> Iterator[str]:
    for description in sorted(root.glob("adapters/*/adapter.yaml")):
        yield from _quirk_mismatches(root, description.parent.name)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "root",
        type=Path,
        nargs="?",
        default=Path(__file__).resolve().parents[1],
        help="the checkout to check, if not this one",
    )
    root = parser.parse_args().root
    if not (root / "source").is_dir():
        parser.error(f"{root} has no folder named source")
    problems = [*crowded_folders(root), *include_cycles(root), *quirk_mismatches(root)]
    for problem in problems:
        print(problem)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
