"""An installation holds what its users need, and works wherever it is moved."""

import os
from pathlib import Path

import pytest

from binaries import dynamic_entries, run


@pytest.fixture(params=["moved", "moved: with spaces"])
def prefix(request, build, tmp_path):
    run(os.environ["CMAKE"], "--install", build, "--prefix", tmp_path / "first")
    return (tmp_path / "first").rename(tmp_path / request.param).resolve()


def test_contents(build, prefix):
    installed = {str(path.relative_to(prefix)) for path in prefix.glob("*/*")}
    libraries = {"libur_loader.so.0", *(path.name for path in build.glob("lib/libur_adapter_*.0"))}
    assert installed == {
        "bin/urchin",
        "bin/urinfo",
        *(f"bin/{path.name}" for path in build.glob("test/conformance/urchin-conformance")),
        "lib/python3",
        *(f"include/{header.name}" for header in build.glob("generated/include/*")),
        *(f"lib/{name}" for name in libraries),
        *(f"lib/{name.removesuffix('.0')}" for name in libraries),
    }
    for binary in [prefix / "bin/urchin", *prefix.glob("lib/*.so*")]:
        assert all(path.startswith("$ORIGIN") for path in dynamic_entries(binary, "R(?:UN)?PATH"))


def test_a_program_builds_against_it_and_gets_its_adapter(prefix, tmp_path):
    source, program = Path(__file__).with_name("where.c"), tmp_path / "where"
    flags = [f"-I{prefix}/include", f"-L{prefix}/lib", "-lur_loader"]
    run(os.environ["CC"], source, *flags, "-o", program)
    environment = {"PATH": os.defpath, "TMPDIR": tmp_path}
    found = run(prefix / "bin/urchin", "run", "--", program, env=environment).splitlines()
    assert str(prefix / "lib/libur_adapter_opencl.so.0") in found
