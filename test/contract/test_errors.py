"""A mistake in an adapter's classes gives one error, which names the member."""

import json
import os
import random
import re
import shlex
import subprocess
from pathlib import Path

import pytest

BACKEND = (Path(__file__).parent / "minimal/backend.hpp").read_text()
CLASSES = re.findall(r"^class (\w+)", BACKEND, re.MULTILINE)


def members():
    """The class, the name and the place of each public declaration. Constructors with bodies are
    the adapter's own affair."""
    for body in re.finditer(r"^class (\w+).*\n public:\n((?:  .*\n|\n)*)", BACKEND, re.MULTILINE):
        for each in re.finditer(r"^  (\w[^;{]*);$", body[2], re.MULTILINE):
            name = re.search(r"(\w+)(\(|$)", each[1])[1]
            start = body.start(2)
            yield body[1], name, start + each.start(), start + each.end()


def members_to_remove():
    """Each takes a second. So all are tried only by `scripts/test --all`, and otherwise one member
    of each class."""
    chosen = list(members())
    if os.environ["URCHIN_TEST_ALL"] != "1":
        choice = random.Random(1).choice
        chosen = [choice([each for each in chosen if each[0] == owner]) for owner in CLASSES]
    return [pytest.param(*each, id=f"{each[0]}.{each[1]}") for each in chosen]


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Compiles the build's own check on another backend.hpp, and gives the compiler's words."""
    build = Path(os.environ["URCHIN_BUILD_DIR"])
    [entry] = [
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if entry["file"].endswith("minimal/contract_check.cpp")
    ]
    words = shlex.split(entry["command"])
    folder = tmp_path_factory.mktemp("contract")
    compiler = [os.environ["CXX"], f"-I{folder}", *words[1 : words.index("-o")]]
    # Parsing the contract takes most of the time, so it is done once.
    header = folder / "parsed.hpp"
    header.write_text('#include <mutex>\n#include "core/contract.hpp"\n')
    subprocess.run([*compiler, "-xc++-header", header], check=True)
    (folder / "minimal").mkdir()

    def run(backend):
        (folder / "minimal/backend.hpp").write_text(backend)
        command = [*compiler, "-include", header, "-fsyntax-only", entry["file"]]
        return subprocess.run(command, capture_output=True, text=True).stderr

    return run


def assert_one_error(output, owner, name):
    errors = [line for line in output.splitlines() if " error: " in line]
    assert len(errors) == 1, output
    assert f"class {owner} does not meet" in errors[0]
    assert re.search(
        rf"note: (the required expression )?.(\(& \w+\)->)?[\w.:()]*\b{name}\b", output
    ), output


def test_the_minimal_adapter_passes(check):
    assert check(BACKEND) == ""


def test_every_public_declaration_is_found():
    public = re.sub(r"^ private:\n(?:  .*\n|\n)*", "", BACKEND, flags=re.MULTILINE)
    assert len(list(members())) == len(
        re.findall(r"^  .*;$", public[public.index("\nclass") :], re.M)
    )


@pytest.mark.parametrize(("owner", "name", "start", "end"), members_to_remove())
def test_a_missing_member(check, owner, name, start, end):
    named = owner if name == f"{owner}Base" else name
    assert_one_error(check(BACKEND[:start] + BACKEND[end:]), owner, named)


@pytest.mark.parametrize(
    ("owner", "name", "right", "wrong"),
    [
        ("Queue", "launch", "Status launch(", "Status lanuch("),
        ("Context", "canFindNative", "bool canFindNative", "bool canFindNatives"),
        ("Queue", "canFill", "bool canFill", "Status canFill"),
        ("Queue", "fenceSince", "fenceSince(Epoch epoch)", "fenceSince()"),
        ("Fence", "done", "done() const noexcept", "done() const"),
    ],
)
def test_a_misspelt_member_or_hook(check, owner, name, right, wrong):
    assert_one_error(check(BACKEND.replace(right, wrong)), owner, name)


def test_an_empty_adapter_gets_one_error_for_each_class(check):
    errors = re.findall(r" error: (.*)", check(""))
    assert sorted(re.search(r"class (\w+) does not", each)[1] for each in errors) == sorted(CLASSES)
