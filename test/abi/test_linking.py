"""Our libraries live in other people's processes, so they bring and show as little as they can."""

import os
import re
from pathlib import Path

import pytest

from binaries import dynamic_entries, exports, run

C_LIBRARY = r"libc\.so\.\d|libm\.so\.\d|ld-linux.*"


@pytest.fixture
def loader(build):
    return build / "lib/libur_loader.so.0"


@pytest.fixture
def adapters(build):
    found = list(build.glob("lib/libur_adapter_*.so.0"))
    if not found:
        pytest.skip("this build has no adapter")
    return found


def declared(build, header):
    text = (build / "generated/include" / header).read_text()
    return set(re.findall(r"UR_APICALL (ur\w+)\(", text))


def needs(library):
    needed = dynamic_entries(library, "NEEDED")
    assert "libc.so.6" in needed
    return [name for name in needed if not re.fullmatch(C_LIBRARY, name)]


def test_the_loader_exports_what_the_headers_declare(build, loader):
    names = (
        declared(build, "ur_api.h") | declared(build, "ur_ddi.h") | declared(build, "ur_print.h")
    )
    assert len(names) == 606
    additions = {f"{name}@@URCHIN_0.1" for name in declared(build, "urchin.h")}
    assert additions
    assert exports(loader) == {f"{name}@@LIBUR_LOADER_0.12" for name in names} | additions


def test_our_released_additions_keep_their_values_layouts_and_signatures(build, loader, tmp_path):
    source = Path(__file__).with_name("released_additions.c")
    flags = ["-Werror", f"-I{build}/generated/include"]
    run(os.environ["CC"], *flags, source, loader, "-o", tmp_path / "program")


def test_adapters_export_only_their_getters(build, adapters):
    for adapter in adapters:
        assert exports(adapter) == declared(build, "ur_ddi.h")


def test_the_loader_needs_only_the_c_library(loader):
    assert needs(loader) == []


def test_only_the_opencl_adapter_links_a_driver(adapters):
    for adapter in adapters:
        # libsycl looks OpenCL's functions up through the adapter.
        assert needs(adapter) == (["libOpenCL.so.1"] if "opencl" in adapter.name else [])


def test_libraries_keep_their_names_and_stay_loaded(loader, adapters):
    for library in [loader, *adapters]:
        assert dynamic_entries(library, "SONAME") == [library.name]
        assert "NODELETE" in run("readelf", "--dynamic", library)
