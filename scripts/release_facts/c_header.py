"""Learns what a header declares from compilers alone, so that the spec cannot vouch for itself."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from binaries import run

Node = dict[str, Any]
Questions = Iterator[tuple[str, str, str]]

PROGRAM = """
#include <cstddef>
#include <cstdlib>
#include <cxxabi.h>
#include <cstdio>
#include <string>
#include <typeinfo>

// Through a pointer, because typeid drops const.
template <class T> std::string type() {
  return abi::__cxa_demangle(typeid(T*).name(), nullptr, nullptr, nullptr);
}
std::string text(const char* value) { return value; }
std::string text(const std::string& value) { return value; }
std::string text(long long value) { return std::to_string(value); }
template <class T> void fact(const char* key, T value) {
  std::printf("%s\\t%s\\n", key, text(value).c_str());
}
"""

MACRO_CALLS = {
    "UR_MAKE_VERSION": "(3, 0x12345)",
    "UR_MAJOR_VERSION": "(0x12345678)",
    "UR_MINOR_VERSION": "(0x12345678)",
    "UR_BIT": "(30)",
}


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def declarations(dpcpp: Path, header: Path) -> list[Node]:
    """Clang's syntax tree of each of the API's declarations."""
    clang = dpcpp / "bin/compiler/clang"
    options = ("-xc++", "-fsyntax-only", "-Xclang", "-ast-dump=json", f"-I{header.parents[1]}")
    tree = json.loads(run(clang, *options, header))
    nodes = [node for block in _children(tree, "LinkageSpecDecl") for node in block["inner"]]
    return [node for node in nodes if node.get("name", "").startswith("ur")]


def enums(nodes: list[Node]) -> dict[str, list[str]]:
    return {
        node["name"]: [constant["name"] for constant in _children(node, "EnumConstantDecl")]
        for node in nodes
        if node["kind"] == "EnumDecl"
    }


def records(nodes: list[Node]) -> dict[str, dict[str, str]]:
    """The fields of each structure and union, with their types as written."""
    return {
        node["name"]: {f["name"]: f["type"]["qualType"] for f in _children(node, "FieldDecl")}
        for node in nodes
        if node["kind"] == "CXXRecordDecl" and node.get("completeDefinition")
    }


def _macro_questions(header: Path) -> Questions:
    text = run(os.environ["CXX"], "-xc++", "-E", "-dM", header)
    for name, body in re.findall(r"^#define (UR_\w+)(.*)", text, re.MULTILINE):
        if body.startswith("("):
            yield "macros", name, name + MACRO_CALLS[name]
        elif re.match(r' ["\d]', body):
            yield "macros", name, name
        else:
            yield "macros", name, json.dumps(body)


def _questions(nodes: list[Node]) -> Questions:
    """A topic, a name and a C++ expression for each fact."""
    for enum, constants in enums(nodes).items():
        yield "enums", enum, f"type<__underlying_type({enum})>()"
        for constant in constants:
            yield "enumerators", f"{enum}::{constant}", constant
    for record, fields in records(nodes).items():
        topic = "packs" if record.endswith("_params_t") else "records"
        yield topic, f"size of {record}", f"sizeof({record})"
        yield topic, f"alignment of {record}", f"alignof({record})"
        for field in fields:
            yield topic, f"offset of {record}.{field}", f"offsetof({record}, {field})"
            yield topic, f"type of {record}.{field}", f"type<decltype({record}::{field})>()"
    for node in nodes:
        name = node["name"]
        if node["kind"] == "TypedefDecl":
            yield "typedefs", name, f"type<{name}>()"
        elif node["kind"] == "FunctionDecl":
            yield "functions", name, f"type<decltype({name})>()"
            parameters = ", ".join(p["name"] for p in _children(node, "ParmVarDecl"))
            yield "functions", f"parameters of {name}", json.dumps(parameters)


def facts(dpcpp: Path, header: Path, folder: Path) -> dict[str, dict[str, str]]:
    """Every value, layout and type, by topic and name. It builds a program in `folder`."""
    questions = [*_questions(declarations(dpcpp, header)), *_macro_questions(header)]
    body = "".join(f'fact("{topic}\\t{name}", {value});\n' for topic, name, value in questions)
    source = f'#include "{header}"\n{PROGRAM}\nint main() {{\n{body}}}\n'
    run(os.environ["CXX"], "-xc++", "-", "-o", folder / "facts", input=source)
    answers: dict[str, dict[str, str]] = defaultdict(dict)
    for line in run(folder / "facts").splitlines():
        topic, name, value = line.split("\t")
        answers[topic][name] = value
    return answers
