"""Finds the mistakes that a schema cannot: names that refer to nothing, and clashes."""

import re

from .model import BUILTIN_KINDS, Adapter, Api, Declaration, Function, Type
from .yaml_source import SpecError, Text, require_known


def check(api: Api, adapters: list[Adapter]) -> None:
    constants = {e.name for type_ in api.types.values() for e in type_.enumerators}
    declared: set[str] = set(BUILTIN_KINDS)
    for type_ in api.types.values():
        _check_type(api, type_, declared, constants)
        declared.add(type_.name)
    for function in api.functions:
        _check_function(api, function, constants)
    for adapter in adapters:
        require_known(adapter.backend, _names(api.types["ur_backend_t"]), "backend")
        for function in api.functions:
            counts = any("retain" in param or "release" in param for param in function.params)
            if function.table and adapter.implements(function) and not (function.calls or counts):
                raise SpecError(
                    function.name,
                    f"the {adapter.name} adapter needs '{function.name}', which has no 'calls'",
                )


def _names(enum: Type) -> list[str]:
    return [enumerator.name for enumerator in enum.enumerators]


def _check_members(api: Api, members: list[Declaration], constants: set[Text]) -> None:
    names = [member.name for member in members]
    for index, member in enumerate(members):
        require_known(member.base, [*api.types, *BUILTIN_KINDS], "type")
        if member.name in names[:index]:
            raise SpecError(member.base, f"'{member.name}' appears twice")
        for tag, arguments in member.tags.items():
            for word in re.findall(r"[A-Za-z_]\w*", " ".join(arguments)):
                known = constants if tag == "when" else names
                require_known(Text(word, member.base.where), known, f"name in '{tag}':")


def _check_type(api: Api, type_: Type, declared: set[str], constants: set[Text]) -> None:
    _check_members(api, type_.members, constants)
    for used in filter(None, [type_.target, *(member.base for member in type_.members)]):
        require_known(used, [*api.types, *BUILTIN_KINDS], "type")
        if used not in declared:
            raise SpecError(used, f"'{used}' must be declared before '{type_.name}'")
    owners: dict[int, str] = {}
    for enumerator in type_.enumerators:
        owner = owners.setdefault(enumerator.value, enumerator.name)
        if owner != enumerator.name and not enumerator.name.endswith("_CURRENT"):
            raise SpecError(enumerator.name, f"'{enumerator.name}' has the value of '{owner}'")
        if enumerator.answer:
            _check_members(api, [enumerator.answer], constants)
        elif type_.is_query:
            raise SpecError(enumerator.name, f"the query '{enumerator.name}' has no 'type'")
        unanswered = not (enumerator.derived or enumerator.feature or enumerator.optional)
        if enumerator.later and enumerator.answer and unanswered:
            raise SpecError(
                enumerator.name, f"'{enumerator.name}' needs 'derived', 'feature' or 'optional'"
            )
        if enumerator.feature:
            require_known(enumerator.feature, api.features, "feature")


def _check_function(api: Api, function: Function, constants: set[Text]) -> None:
    _check_members(api, function.params, constants)
    for code in [*function.errors, *(rule.code for rule in function.rules)]:
        require_known(code, _names(api.types["ur_result_t"]), "result")
    known = [*(param.name for param in function.params), *constants, "NULL"]
    params = {param.name: param for param in function.params}
    for rule in function.rules:
        if re.search(r"[=<>&|%]|\bNULL\b", rule.message):
            raise SpecError(rule.condition, f"'{rule.message}' must say what is wrong in words")
        for word, member in re.findall(r"\b([A-Za-z_]\w*)(?:(?:->|\.)(\w+))?", rule.condition):
            require_known(Text(word, rule.condition.where), known, "name")
            if member:
                record = api.types.get(params[word].base) if word in params else None
                fields = [field.name for field in record.members] if record else []
                require_known(Text(member, rule.condition.where), fields, "field")
    if function.feature:
        require_known(function.feature, api.features, "feature")
    if function.command:
        require_known(function.command, _names(api.types["ur_command_t"]), "command")
    if function.in_loader:
        return
    if not function.table:
        raise SpecError(function.name, f"the profile gives '{function.name}' no table slot")
    if not any(api.object_of(param) and "out" not in param for param in function.params):
        raise SpecError(function.name, f"'{function.name}' takes no handle to find its adapter by")
