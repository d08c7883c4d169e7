"""Reads YAML so that every string remembers where it was written."""

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jsonschema
import yaml


class Text(str):
    """A string from the spec, with its `file:line`."""

    where: str

    def __new__(cls, value: str, where: str) -> "Text":
        text = super().__new__(cls, value)
        text.where = where
        return text


class SpecError(Exception):
    def __init__(self, at: Text, message: str) -> None:
        super().__init__(f"{at.where}: {message}")


def require_known(name: Text, known: Iterable[str], what: str) -> None:
    names = list(known)
    if name not in names:
        near = difflib.get_close_matches(name, names, n=1)
        hint = f"; did you mean '{near[0]}'?" if near else ""
        raise SpecError(name, f"unknown {what} '{name}'{hint}")


def _located(path: Path, node: yaml.Node, value: str = "") -> Text:
    return Text(value, f"{path}:{node.start_mark.line + 1}")


def _convert(path: Path, node: yaml.Node, loader: yaml.CSafeLoader) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_convert(path, item, loader) for item in node.value]
    if isinstance(node, yaml.MappingNode):
        mapping: dict[Text, Any] = {}
        for key_node, value_node in node.value:
            # Keys stay as typed: YAML would read `ON` as a boolean and `0_6` as a number.
            key = _located(path, key_node, str(key_node.value))
            if key in mapping:
                raise SpecError(key, f"'{key}' appears twice")
            mapping[key] = _convert(path, value_node, loader)
        return mapping
    value = loader.construct_object(node)
    return _located(path, node, value) if isinstance(value, str) else value


def _node_of(node: yaml.Node, error: jsonschema.ValidationError) -> yaml.Node:
    """The deepest node that a schema error is about."""
    for step in error.absolute_path:
        if isinstance(node, yaml.MappingNode):
            node = next(value for key, value in node.value if key.value == step)
        else:
            node = node.value[step]
    if isinstance(node, yaml.MappingNode) and error.validator != "required":
        named = (key for key, _ in node.value if repr(key.value) in error.message)
        return next(named, node)
    return node


def load(path: Path, schema: dict[str, Any], shape: str) -> dict[str, Any]:
    """Reads a file that must match one of the schema's definitions."""
    try:
        loader = yaml.CSafeLoader(path.read_bytes())
        root = loader.get_single_node()
        if root is None:
            raise SpecError(Text("", f"{path}:1"), "the file is empty")
        data: dict[str, Any] = _convert(path, root, loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SpecError(Text("", f"{path}:{line}"), str(error.problem)) from error
    except (OSError, yaml.YAMLError) as error:
        raise SpecError(Text("", f"{path}:1"), str(error)) from error
    validator = jsonschema.Draft202012Validator({**schema, "$ref": f"#/$defs/{shape}"})
    for mistake in validator.iter_errors(data):
        raise SpecError(_located(path, _node_of(root, mistake)), mistake.message)
    return data
