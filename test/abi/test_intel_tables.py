"""Our ur_ddi.h against the tables of Intel's adapter, whose symbols name each slot's function."""

import ctypes
import re

import pytest

import c_header
from binaries import exports, symbols

VERSION = 12
UNTOUCHED = 1
NAMED_SLOTS = 197


@pytest.fixture(scope="module")
def tables(build, dpcpp):
    """The function in each slot of each member of our ur_dditable_t. A reserved slot has None."""
    records = c_header.records(c_header.declarations(dpcpp, build / "generated/include/ur_ddi.h"))

    def function(slot_type):
        match = re.fullmatch(r"ur_pfn(\w+)_t", slot_type)
        return match and f"ur{match[1]}"

    return {
        member: [function(slot_type) for slot_type in records[table].values()]
        for member, table in records["ur_dditable_t"].items()
    }


class Adapter:
    def __init__(self, path):
        self.path = path
        self.library = ctypes.CDLL(str(path))
        offsets = {name: offset for offset, kind, name in symbols(path) if kind in "tT"}
        anchor = "urGetAdapterProcAddrTable"
        base = ctypes.cast(self.library[anchor], ctypes.c_void_p).value - offsets[anchor]
        self.names = {base + offset: name for name, offset in offsets.items()}

    def table(self, member):
        """The addresses that a getter writes, in a buffer that is longer than any table."""
        slots = (ctypes.c_size_t * 128)(*[UNTOUCHED] * 128)
        assert self.library[f"urGet{member}ProcAddrTable"](VERSION, slots) == 0
        return list(slots)


@pytest.fixture(scope="module")
def adapter(dpcpp):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OCL_ICD_VENDORS", str(dpcpp / "etc/OpenCL/vendors"))
        yield Adapter(dpcpp / "lib/libur_adapter_opencl.so.0")


def compare(adapter, functions, addresses):
    """Intel leaves a few slots empty. test_same_order covers those."""
    pairs = [
        (function, adapter.names[address])
        for function, address in zip(functions, addresses, strict=False)
        if function and address not in (0, UNTOUCHED)
    ]
    assert [ours for ours, _ in pairs] == [intels for _, intels in pairs]
    return len(pairs)


def test_same_getters(tables, adapter):
    intels = {name.split("@")[0] for name in exports(adapter.path)}
    assert {f"urGet{member}ProcAddrTable" for member in tables} == intels


def test_each_getter_fills_our_slots_and_no_more(tables, adapter):
    compared = 0
    for member, functions in tables.items():
        addresses = adapter.table(member)
        compared += compare(adapter, functions, addresses)
        assert set(addresses[len(functions) :]) == {UNTOUCHED}, member
    assert compared == NAMED_SLOTS


def test_a_handle_points_to_our_whole_table(tables, adapter):
    address = adapter.table("Adapter")[tables["Adapter"].index("urAdapterGet")]
    get = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_uint32, ctypes.c_void_p, ctypes.c_void_p)(address)
    handle = ctypes.POINTER(ctypes.POINTER(ctypes.c_size_t))()
    assert get(1, ctypes.byref(handle), None) == 0
    functions = [function for slots in tables.values() for function in slots]
    assert compare(adapter, functions, handle[0][: len(functions)]) == NAMED_SLOTS


def test_same_order(tables, dpcpp):
    listed = re.findall(r"_UR_API\((ur\w+)\)", (dpcpp / "include/ur_api_funcs.def").read_text())
    intels = [name for name in listed if not name.startswith("urLoader")]
    assert [function for slots in tables.values() for function in slots if function] == intels
