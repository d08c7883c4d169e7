"""scripts/check_layout.py, on a small tree that each test breaks in one way."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/check_layout.py"
HEADER = "adapters/level_zero/quirks.hpp"
FILLER = "adapters/level_zero/quirks.cpp"
PAGE = "docs/level-zero.md"
SOUND_TREE = {
    "source/base/status.hpp": '#include <sys/stat.h>\n#include "base/names.hpp"\n',
    "source/base/os/files.hpp": '#include "base/status.hpp"\n',
    "source/core/backend.hpp": "",
    "source/core/device.hpp": '#include "core/queue/queue.hpp"\n',
    "source/core/queue/queue.hpp": '#include "base/os/files.hpp"\n#include "core/backend.hpp"\n',
    "adapters/level_zero/adapter.yaml": "",
    HEADER: (
        "struct Quirks {\n"
        "  /// Waits take long.\n"
        "  bool slowWaits = false;\n"
        "  bool leaks = false;\n"
        "  bool any() const;\n"
        "};\n"
        "struct Other {\n  bool unrelated = false;\n};\n"
    ),
    FILLER: "URCHIN_QUIRK(report, slowWaits, old);\nURCHIN_QUIRK(\n    report, leaks, true);\n",
    PAGE: (
        "# Level Zero\n\n## Driver quirks\n\n| Quirk | Fault |\n|---|---|\n"
        "| `slowWaits` | `zeEventHostSynchronize` is slow |\n| `leaks` | It leaks |\n\n"
        "## Tests\n\n| `unrelated` | A test |\n"
    ),
}


@pytest.fixture
def problems(tmp_path):
    """Gives the lines printed for SOUND_TREE with some files replaced, or removed by None."""

    def check(changes):
        for name, text in (SOUND_TREE | changes).items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text)
        done = subprocess.run([sys.executable, SCRIPT, tmp_path], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (1 if done.stdout else 0, "")
        return done.stdout.splitlines()

    return check


def test_a_sound_tree_passes(problems):
    assert problems({}) == []


def test_a_folder_holds_thirty_files_besides_those_of_its_subfolders(problems):
    assert problems({f"source/base/{number}.hpp": "" for number in range(29)}) == []
    assert problems({"source/base/CMakeLists.txt": ""}) == [
        "source/base holds 31 files, and the limit is 30; split it up"
    ]


def test_a_cycle_is_shown_with_an_include_for_each_step(problems):
    assert problems({"source/base/text.cpp": '\n#include "core/queue/queue.hpp"\n'}) == [
        "includes form a cycle: base/os -> base -> core/queue -> base/os",
        "  source/base/os/files.hpp:1 includes base/status.hpp",
        "  source/base/text.cpp:2 includes core/queue/queue.hpp",
        "  source/core/queue/queue.hpp:1 includes base/os/files.hpp",
    ]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("source/base/text.cpp", '#include "base/os/files.hpp"'),
        ("source/base/text.cpp", "#include <base/os/files.hpp>"),
        ("source/base/text.cpp", '#include "os/files.hpp"'),
        ("source/base/text.cpp", '#include "base/os/generated.hpp"'),
        ("source/core/queue/event.hpp", '#include "../device.hpp"'),
        ("scripts/codegen/templates/base/names.hpp.j2", '#include "base/os/files.hpp"'),
    ],
)
def test_a_subfolder_is_a_folder_of_its_own(problems, file, text):
    heading, *steps = problems({file: text})
    assert heading.startswith("includes form a cycle")
    assert len(steps) == 2
    assert any(step.startswith(f"  {file}:1 includes") for step in steps)


def test_separate_cycles_are_all_shown(problems):
    lines = problems(
        {
            "source/base/text.cpp": '#include "base/os/files.hpp"',
            "source/core/queue/event.hpp": '#include "core/device.hpp"',
        }
    )
    assert sum(line.startswith("includes form a cycle") for line in lines) == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (PAGE, "| `leaks` | It leaks |\n", "", "has no row for `leaks`"),
        (PAGE, "## Driver quirks", "## Faults", "has no heading `## Driver quirks`"),
        (HEADER, "  bool leaks = false;\n", "", "lists the quirk `leaks`, which"),
        (HEADER, "leaks = false", "leaks = true", "declare the quirk as `bool leaks = false;`"),
        (HEADER, "struct Quirks", "struct Faults", "has no `struct Quirks`"),
        (FILLER, "URCHIN_QUIRK(report, s", "// URCHIN_QUIRK(report, s", "(report, slowWaits, ..."),
        (FILLER, "leaks,", "leaksMore,", "has no `URCHIN_QUIRK(report, leaks, ...)`"),
    ],
)
def test_the_three_lists_of_quirks_must_agree(problems, file, old, new, expected):
    (problem,) = problems({file: SOUND_TREE[file].replace(old, new)})
    assert expected in problem


@pytest.mark.parametrize("file", [HEADER, FILLER, PAGE])
def test_every_adapter_has_its_quirks(problems, file):
    (problem,) = problems({file: None})
    assert f"lacks {file}" in problem
