"""Our loader against Intel's: the same exports, and the same text for every enumerator."""

import ctypes

import pytest

import c_header
from binaries import dynamic_entries, exports

# Intel's printers have no name for these. Ours do.
DEPRECATED = [
    "ur_result_t::UR_RESULT_ERROR_INVALID_KERNEL_ARGS",
    "ur_device_info_t::UR_DEVICE_INFO_BFLOAT16",
]


@pytest.fixture
def loaders(build, dpcpp):
    return [prefix / "lib/libur_loader.so.0" for prefix in (build, dpcpp)]


def test_same_exports_at_the_same_version(loaders):
    ours, intels = loaders
    assert len(exports(intels)) == 606
    additions = {name for name in exports(ours) if name.endswith("@@URCHIN_0.1")}
    assert all(name.startswith("urchin") for name in additions)
    assert exports(ours) - additions == exports(intels)
    assert dynamic_entries(ours, "SONAME") == dynamic_entries(intels, "SONAME")


def printed(printer, value):
    buffer, size = ctypes.create_string_buffer(4096), ctypes.c_size_t()
    code = printer(ctypes.c_uint32(value), buffer, ctypes.c_size_t(len(buffer)), ctypes.byref(size))
    return code, buffer.value.decode(), size.value


def test_same_text_for_every_enumerator(loaders, dpcpp, tmp_path):
    ours, intels = (ctypes.CDLL(str(loader)) for loader in loaders)
    assert ours._handle != intels._handle
    names = [name.split("@")[0] for name in exports(loaders[1])]
    printers = {name.replace("_", "").lower(): name for name in names}
    enumerators = c_header.facts(dpcpp, dpcpp / "include/ur_api.h", tmp_path)["enumerators"]
    assert len(enumerators) == 988

    ours_texts, intels_texts = {}, {}
    for name, value in enumerators.items():
        # FORCE_UINT32 stands for a value with no name. In flags it is several bits, which Intel
        # calls an unknown enumerator and we name one by one.
        if "_flag_t::" in name and name.endswith("_FORCE_UINT32"):
            continue
        enum = name.split("::")[0].replace("_flag_t", "_flags_t")
        printer = printers["urprint" + enum[3:-2].replace("_", "")]
        ours_texts[name] = printed(ours[printer], int(value))
        intels_texts[name] = printed(intels[printer], int(value))
    for name in DEPRECATED:
        assert intels_texts.pop(name)[1] == "unknown enumerator"
        assert ours_texts.pop(name)[1] == name.split("::")[1]
    assert ours_texts == intels_texts
