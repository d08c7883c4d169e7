"""Code that is compiled once for all releases cannot use what differs between them."""

import json
import os
import subprocess

import pytest

GUARD = "base/compiled_once.hpp"


def errors(build, source):
    flags = [f"-I{build}/generated/include", f"-include{build}/generated/{GUARD}", "-fsyntax-only"]
    command = [os.environ["CXX"], "-std=c++20", *flags, "-xc++", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    return result.stderr if result.returncode else ""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("#include <ur_ddi.h>", "poisoned"),
        ("decltype(&urEnqueueKernelLaunch) changed;", "differs between releases"),
        ("auto* removed = urKernelSetArgValue;", "differs between releases"),
        ("ur_program_build_exp_params_t* pack;", "poisoned"),
    ],
)
def test_what_differs_fails_to_compile(build, source, words):
    assert words in errors(build, source)


def test_the_rest_compiles(build):
    assert errors(build, "auto* same = urDeviceGetInfo;") == ""


def test_the_base_the_loader_the_adapters_and_the_command_have_the_guard(build):
    commands = [
        each["command"] for each in json.loads((build / "compile_commands.json").read_text())
    ]
    for target in ("_code.dir/", "/urchin_loader_code.dir/", "/urchin.dir/"):
        guarded = [GUARD in command for command in commands if target in command]
        assert guarded
        assert all(guarded)
