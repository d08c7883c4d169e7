"""The conformance cases that follow from the spec: calls with one argument wrong."""

from collections.abc import Iterator
from dataclasses import dataclass

from .model import Api, Declaration, Function

# The handles that the suite's fixture has.
_AT_HAND = {
    f"ur_{name}_handle_t"
    for name in [
        "adapter",
        "platform",
        "device",
        "context",
        "queue",
        "mem",
        "program",
        "kernel",
        "event",
    ]
}


@dataclass
class Case:
    code: str
    arguments: list[str]
    guard: str = ""


def _is_handle(api: Api, param: Declaration) -> bool:
    return api.kind(param) == "handles" and not param.pointers


def _is_pointer(api: Api, param: Declaration) -> bool:
    return bool(param.pointers) or api.kind(param) == "callbacks"


def takes_handle(api: Api, function: Function) -> bool:
    return any(_is_handle(api, param) for param in function.params[:1])


def _plausible(api: Api, param: Declaration) -> str:
    # A query must have somewhere to put its size or its value.
    if "optional" in param and not param.name.endswith("SizeRet"):
        return "{}"
    if _is_handle(api, param):
        return "Valid{*this}" if param.base in _AT_HAND else "{}"
    return "Somewhere()" if _is_pointer(api, param) else "{}"


def _capability(api: Api, function: Function) -> str | None:
    """The device query that says whether a function's feature is there."""
    queries = api.types["ur_device_info_t"].enumerators
    return next((query.name for query in queries if query.feature == function.feature), None)


def refusals(api: Api, function: Function) -> Iterator[Case]:
    base = [_plausible(api, param) for param in function.params]

    def changed(index: int, value: str) -> list[str]:
        return [*base[:index], value, *base[index + 1 :]]

    yield Case("INVALID_NULL_HANDLE", changed(0, "{}"), "loaderChecksHandles()")
    required = [param for param in function.params if "optional" not in param]
    if any(_is_handle(api, param) and param.base not in _AT_HAND for param in required):
        return

    # The validation layer refuses these whatever the adapter has.
    checked = ""
    if function.feature:
        capability = _capability(api, function)
        checked = "validating()" + (f" || has({capability})" if capability else "")
        if capability:
            yield Case("UNSUPPORTED_FEATURE", base, f"!validating() && lacks({capability})")

    for index, param in list(enumerate(function.params))[1:]:
        guard = "validating()" if "lenient" in param else checked
        if "optional" in param:
            continue
        if _is_handle(api, param):
            yield Case("INVALID_NULL_HANDLE", changed(index, "{}"), guard)
        elif _is_pointer(api, param):
            yield Case("INVALID_NULL_POINTER", changed(index, "{}"), guard)
        elif api.kind(param) in ("enums", "flags") and "unchecked" not in param:
            unknown = f"static_cast<{param.base}>(0x7ffffffe)"
            yield Case("INVALID_ENUMERATION", changed(index, unknown), "validating()")
