"""The conditions that a call's arguments must meet, written or implied by their types."""

import re

from .model import Api, Declaration, Function, Rule
from .yaml_source import Text

# The structures whose chains adapters follow. Callers may leave `pNext` unset in the others.
_FOLLOWED = {
    "ur_kernel_launch_ext_properties_t",
    "ur_queue_native_properties_t",
    "ur_queue_properties_t",
    "ur_usm_desc_t",
    "ur_usm_pool_desc_t",
}


def _rule(code: str, condition: str, always: bool, message: str) -> Rule:
    return Rule(Text(f"UR_RESULT_ERROR_{code}", ""), Text(condition, ""), always, message)


def _range_rules(api: Api, item: Declaration, path: str, guard: str = "") -> list[Rule]:
    """Adapters refuse or ignore values that they don't know, so only validation applies these."""
    if item.pointers or item.extent is not None or "unchecked" in item:
        return []
    if api.kind(item) == "enums":
        condition = f"!isEnumerator({path})"
        message = f"{path} is not a value of {item.base}"
    elif api.kind(item) == "flags":
        condition = f"({path} & {api.types[item.base].mask_name}) != 0"
        message = f"{path} has bits that are not in {item.base}"
    else:
        return []
    return [_rule("INVALID_ENUMERATION", guard + condition, False, message)]


def all_rules(api: Api, function: Function) -> list[Rule]:
    """In the order to test them: what comes later may rely on what came before."""
    pointers, handles, ranges = [], [], []
    for param in function.params:
        is_handle = api.kind(param) == "handles" and not param.pointers
        if "optional" not in param:
            null = (f"{param.name} == NULL", "lenient" not in param, f"{param.name} is null")
            if is_handle:
                handles.append(_rule("INVALID_NULL_HANDLE", *null))
            elif param.pointers or api.kind(param) == "callbacks":
                pointers.append(_rule("INVALID_NULL_POINTER", *null))
        ranges += _range_rules(api, param, param.name)
        if param.pointers == 1 and api.kind(param) == "structs" and "count" not in param:
            record = api.types[param.base]
            guard = f"{param.name} != NULL && " if "optional" in param else ""
            # Callers leave `stype` unset in the first structure of a chain.
            for field in record.members[2:] if record.stype is not None else []:
                ranges += _range_rules(api, field, f"{param.name}->{field.name}", guard)
    return handles + pointers + ranges + function.rules


def chain_rules(api: Api, function: Function) -> list[Rule]:
    """That each `pNext` chain ends. docs/limits.md states them once.

    They come last, since a caller who gets another argument wrong may have left `pNext` unset.
    """
    # No launch gives INVALID_VALUE; source/core/commands/launch.hpp says why.
    is_launch = function.command == "UR_COMMAND_KERNEL_LAUNCH"
    return [
        _rule(
            "INVALID_ARGUMENT" if is_launch else "INVALID_VALUE",
            f"{param.name} != NULL && !chainEnds({param.name}->pNext)",
            param.base in _FOLLOWED,
            f"the pNext chain of {param.name} loops, or has more than 32 links",
        )
        for param in function.params
        if param.pointers == 1
        and api.kind(param) == "structs"
        and api.types[param.base].stype is not None
        and "count" not in param
        and "out" not in param
    ]


def shown_values(api: Api, function: Function, rule: Rule) -> list[str]:
    """The numbers that a condition reads, other than those that its message gives as 0."""
    params = {param.name: param for param in function.params}
    values = []
    for match in re.finditer(r"\b(\w+)(?:(?:->|\.)(\w+))?", rule.condition):
        item = params.get(match[1])
        if item and match[2]:
            item = next(f for f in api.types[item.base].members if f.name == match[2])
        if item and not item.pointers and api.kind(item) in ("builtin", "enums", "flags"):
            values.append(match[0])
    return [value for value in dict.fromkeys(values) if f"{value} is 0" not in rule.message]


def results(api: Api, function: Function) -> list[str]:
    """The failures that are particular to a function."""
    codes = [rule.code for rule in all_rules(api, function)] + function.errors
    return [code.removeprefix("UR_RESULT_ERROR_") for code in dict.fromkeys(codes)]
