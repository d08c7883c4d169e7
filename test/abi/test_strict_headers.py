"""Each public header compiles by itself, twice over, under the strictest flags."""

import os

import pytest

from binaries import run


@pytest.mark.parametrize("standard", ["c99", "c17", "c++11", "c++20"])
@pytest.mark.parametrize("header", ["ur_api.h", "ur_ddi.h", "ur_print.h", "urchin.h"])
def test_compiles(build, header, standard):
    if standard.startswith("c++"):
        compiler = [os.environ["CXX"], "-xc++", "-Wold-style-cast"]
    else:
        compiler = [os.environ["CC"], "-xc", "-Wstrict-prototypes"]
    flags = [f"-std={standard}", "-pedantic-errors", "-Wall", "-Wextra", "-Wundef", "-Werror"]
    source = f"#include <{header}>\n" * 2
    run(*compiler, *flags, f"-I{build}/generated/include", "-fsyntax-only", "-", input=source)
