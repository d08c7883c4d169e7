"""Works out how an adapter's C entry point calls its C++ implementation."""

from dataclasses import dataclass, field
from itertools import pairwise

from .model import Api, Declaration, Function

_DISCOVERY = ("urDeviceGet", "urDeviceGetInfo", "urDeviceSelectBinary")
# The calls by which a program shows that it means to use a device, and that device.
_FIRST_USES = {
    "urUSMDeviceAlloc": "objectOf<Device>(hDevice)",
    "urUSMSharedAlloc": "objectOf<Device>(hDevice)",
    "urMemBufferCreate": "abi::soleDeviceOf(hContext)",
}
_FREES = (
    "urUSMFree",
    "urUSMReleaseExp",
    "urUSMPoolDestroyExp",
    "urVirtualMemUnmap",
    "urVirtualMemFree",
)


@dataclass
class Call:
    before: list[str] = field(default_factory=list)
    expression: str = ""
    after: list[str] = field(default_factory=list)


def input_handles(api: Api, function: Function) -> list[Declaration]:
    """The handles and arrays of handles that a call receives. The first picks the adapter."""
    return [p for p in function.params if api.object_of(p) and "out" not in p]


def bad_list_code(param: Declaration) -> str:
    """The result for an array of handles that holds one which cannot be used."""
    is_wait_list = "optional" in param and param.base == "ur_event_handle_t"
    return "INVALID_EVENT_WAIT_LIST" if is_wait_list else "INVALID_NULL_HANDLE"


def passes_exceptions(function: Function) -> bool:
    """Whether it calls a function of the application's, and lets out what that throws."""
    return any("throws" in param for param in function.params)


def in_forked_child(function: Function) -> str:
    """What a call does in a forked child, if it is given an object that has not survived.

    Discovery and taking a reference still "works". Giving up a reference or memory only "forgets"
    the child's copy of it, since the driver's object is the parent's. All else "fails".
    """
    first = function.params[0]
    if function.table in ("Adapter", "Platform") or function.name in _DISCOVERY:
        return "works"
    if "retain" in first:
        return "works"
    return "forgets" if "release" in first or function.name in _FREES else "fails"


def handle_lists(api: Api, function: Function) -> list[str]:
    """Each handle or array of handles that a call receives, as a list of objects."""
    lists = []
    for param in input_handles(api, function):
        kind, name = api.object_of(param), param.name
        if kind in ("Adapter", "Platform"):
            continue
        items = (
            f"{name}, {name} ? {param.tags['count'][0]} : 0" if param.pointers else f"&{name}, 1"
        )
        lists.append(f"Handles<{kind}>({items})")
    return lists


def _call_on(kind: str | None, handle: str, call: str) -> str:
    """Calls a member of the object behind a handle. An event's handle may be a token."""
    plain = f"objectOf<{kind}>({handle})->{call}"
    return (
        f"isToken({handle}) ? EventToken({handle}).{call} : {plain}" if kind == "Event" else plain
    )


def _submission(function: Function, call: Call) -> set[str]:
    """Gathers what every command has. Returns the parameters that this uses up."""
    names = {param.name for param in function.params}
    blocking = next((p.name for p in function.params if "blocking" in p), "false")
    waits = "{phEventWaitList, numEventsInWaitList}" if "phEventWaitList" in names else "{}"
    call.before.append(
        f"Submission submission{{{function.command}, {waits}, phEvent != nullptr, {blocking}}};"
    )
    if waits != "{}":
        call.before.append("if (numEventsInWaitList != 0) submission.resolveStandIns();")
    publish = "AllocationEvents::publish" if function.name.endswith("AllocExp") else "publish"
    call.after.append(f"if (phEvent) *phEvent = {publish}(std::move(submission.event));")
    return {"numEventsInWaitList", "phEventWaitList", "phEvent", blocking}


def _recording(function: Function, call: Call) -> set[str]:
    """As `_submission`, for a command that goes into a command buffer."""
    has_events = any(param.name == "phEvent" for param in function.params)
    rest = ", {phEventWaitList, numEventsInWaitList}, phEvent != nullptr, phCommand != nullptr"
    call.before.append(
        f"Recording recording{{{function.command}, {{pSyncPointWaitList, numSyncPointsInWaitList}}"
        f"{rest if has_events else ''}}};"
    )
    call.after.append("if (pSyncPoint) *pSyncPoint = recording.syncPoint;")
    if has_events:
        call.after.append("if (phEvent) *phEvent = publish(std::move(recording.event));")
        call.after.append("if (phCommand) *phCommand = handleOf(recording.recorded);")
    return {"pSyncPointWaitList", "pSyncPoint", "phEventWaitList", "phEvent", "phCommand"}


def _output(api: Api, param: Declaration, call: Call) -> str:
    kind = api.object_of(param)
    if not kind:
        is_value = "optional" not in param and (param.base != "void" or param.pointers > 1)
        return f"*{param.name}" if is_value else param.name
    local = f"{param.name}Object"
    store = f"if ({param.name}) " if "optional" in param else ""
    if "borrowed" in param:
        call.before.append(f"{kind}* {local} = nullptr;")
        call.after.append(f"{store}*{param.name} = handleOf({local});")
    else:
        call.before.append(f"Ref<{kind}> {local};")
        call.after.append(f"{store}*{param.name} = publish(std::move({local}));")
    return local


def _input(api: Api, param: Declaration) -> str:
    kind = api.object_of(param)
    if "count" in param:
        [count] = param.tags["count"]
        length = f"{param.name} ? {count} : 0" if "optional" in param else count
        return f"{f'Handles<{kind}>' if kind else 'std::span'}({param.name}, {length})"
    if kind:
        return f"{'' if 'optional' in param else '*'}objectOf<{kind}>({param.name})"
    if param.pointers == 1 and api.kind(param) == "structs" and "optional" not in param:
        return f"*{param.name}"
    return param.name


def plan_call(api: Api, function: Function) -> Call:
    call = Call()
    params = function.params
    first = params[0]
    if not function.calls:
        verb = "retain" if "retain" in first else "release"
        call.expression = _call_on(api.object_of(first), first.name, f"{verb}()")
        return call

    if function.name in _FIRST_USES:
        call.before.append(
            f"if (Device* used = {_FIRST_USES[function.name]}) used->warnIfNoBinary();"
        )
    is_recorded = any(param.name == "pSyncPoint" for param in params)
    gather = _recording if is_recorded else _submission
    used = gather(function, call) if function.command else set()
    used |= {param.tags["count"][0] for param in params if "count" in param}
    special: dict[str, str] = {}
    for param, following in pairwise(params):
        if "out" in param and "value" in param:
            name, size = param.tags["value"]
            call.before.append(f"Reply reply({name}, {size}, {param.name}, {following.name});")
            special[param.name] = "reply"
            used |= {size, following.name}
        elif "out" in param and "count" in param:
            [count] = param.tags["count"]
            special[param.name] = f"Listing({count}, {param.name}, {following.name})"
            used.add(following.name)

    arguments = [
        special.get(param.name)
        or (_output(api, param, call) if "out" in param else _input(api, param))
        for param in params
        if param.name not in used
    ]
    if function.command:
        arguments.append("recording" if is_recorded else "submission")
    owner, method = function.calls.split("::")
    if owner == api.object_of(first) and not first.pointers:
        call.expression = _call_on(owner, first.name, f"{method}({', '.join(arguments[1:])})")
    else:
        call.expression = f"{function.calls}({', '.join(arguments)})"
    return call
