"""Includes run one way between the files of the loader, the layers and the command."""

import graphlib
import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "source"


def includes(node_of):
    """What each node includes. `node_of` gives the node to which a file belongs."""
    graph = {}
    for folder in ("layers", "loader", "tools"):
        for file in (SOURCE / folder).rglob("*.[ch]pp"):
            node = node_of(file.relative_to(SOURCE))
            names = re.findall(r'^#include "(.*)"', file.read_text(), re.M)
            graph.setdefault(node, set()).update({node_of(Path(name)) for name in names} - {node})
    return graph


def folder_of(path):
    return path.parent.as_posix()


def module_of(path):
    return path.with_suffix("").as_posix()


def test_there_is_no_cycle_between_files():
    graphlib.TopologicalSorter(includes(module_of)).prepare()


def test_only_the_command_line_uses_the_doctor():
    for folder, included in includes(folder_of).items():
        if folder != "tools" and not folder.startswith("tools/doctor"):
            assert not [each for each in included if each.startswith("tools/doctor")], folder
