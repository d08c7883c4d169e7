"""Parses lists of parameters and fields, expanding shorthands."""

import re
from typing import Any

from .model import Declaration, Rule
from .yaml_source import SpecError, Text, require_known

# Each tag, with the number of arguments that it takes.
TAGS = {
    **dict.fromkeys(["out", "optional", "lenient", "unchecked", "blocking"], 0),
    **dict.fromkeys(["retain", "release", "borrowed", "always_set", "throws"], 0),
    **dict.fromkeys(["count", "tag", "when"], 1),
    **dict.fromkeys(["value", "bounds", "pitches"], 2),
    "rows": 3,
}

_DECLARATION = re.compile(r"(const )?(unsigned char|\w+) *(\**) *(\w*) *(?:\[(\d*)\])?")


def parse_declaration(text: Text) -> Declaration:
    match = _DECLARATION.fullmatch(text)
    if not match:
        raise SpecError(text, f"'{text}' is not a declaration such as 'const void *pData'")
    const, base, stars, name, extent = match.groups()
    return Declaration(
        base=Text(base, text.where),
        name=name,
        const=bool(const),
        pointers=len(stars),
        extent=None if extent is None else int(extent or 0),
    )


def _parse_tags(text: Text) -> dict[str, list[str]]:
    tags = {}
    for name, inside in re.findall(r"([^\s(]+)(?:\(([^)]*)\))?", text):
        require_known(Text(name, text.where), TAGS, "tag")
        tags[name] = [argument.strip() for argument in inside.split(",") if argument]
        if len(tags[name]) != TAGS[name]:
            raise SpecError(text, f"the tag '{name}' takes {TAGS[name]} arguments")
    return tags


def parse_rules(entry: dict[str, Any]) -> list[Rule]:
    return [
        Rule(Text(f"UR_RESULT_ERROR_{code}", code.where), condition, section == "checks", words)
        for section in ("checks", "validation")
        for code, conditions in entry.get(section, {}).items()
        for words, condition in conditions.items()
    ]


def parse_list(
    entries: list[Any], shorthands: dict[str, Any], argument: Text | None = None
) -> tuple[list[Declaration], list[Rule]]:
    """The declarations in a list, and the rules that its shorthands bring."""

    def substitute(text: Text) -> Text:
        if argument is None or "$type" not in text:
            return text
        return Text(text.replace("$type", argument), argument.where)

    declarations: list[Declaration] = []
    rules: list[Rule] = []
    for entry in entries:
        parts = {entry: None} if isinstance(entry, Text) else dict(entry)
        doc = parts.pop("doc", "")
        if len(parts) != 1:
            raise SpecError(list(entry)[-1], "expected one declaration and an optional 'doc'")
        [(text, value)] = parts.items()
        if re.fullmatch(r"\w+", text):
            require_known(text, shorthands, "shorthand")
            others = {name: body for name, body in shorthands.items() if name != text}
            inner, inner_rules = parse_list(
                shorthands[text]["params"], others, value and substitute(value)
            )
            declarations += inner
            rules += inner_rules + parse_rules(shorthands[text])
            continue
        declaration = parse_declaration(substitute(text))
        if not declaration.name:
            raise SpecError(text, f"'{text}' has no name")
        declaration.tags = _parse_tags(value) if value else {}
        declaration.doc = doc or ""
        declarations.append(declaration)
    return declarations, rules
