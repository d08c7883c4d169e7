"""Fills in the templates."""

import json
import textwrap
from pathlib import Path

import jinja2

from . import boundary, cases, rules
from .model import BUILTIN_KINDS, Adapter, Api, printer_name

# Written into the repository as well as the build tree, because people read them there.
COMMITTED = (
    "include/ur_api.h",
    "include/ur_ddi.h",
    "include/ur_print.h",
    "docs/api.md",
    "docs/settings.md",
    "docs/support.md",
)

# The adapters' code is compiled once, against these files of the first profile.
_FIRST_PROFILE_ONLY = (
    "adapter/contract_check",
    "base/compiled_once",
    "base/queries",
    "base/settings",
    "docs/",
)


def _comment(text: str, indent: int = 0) -> str:
    lead = " " * indent + "/// "
    lines = textwrap.wrap(text, 100, initial_indent=lead, subsequent_indent=lead)
    return "".join(f"{line}\n" for line in lines)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _camel_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def render(
    api: Api, adapters: list[Adapter], test_adapters: list[Adapter], defaults: dict[str, str]
) -> dict[str, str]:
    """Every output by its path. Templates under adapter/ are filled in once for each adapter."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        comment=_comment, camel_case=_camel_case, quoted=_quoted, printer=printer_name
    )
    environment.globals.update(
        api=api,
        adapters=adapters,
        defaults=defaults,
        rules=rules,
        boundary=boundary,
        cases=cases,
        builtin_kinds=BUILTIN_KINDS,
        notice="Generated from scripts/spec by scripts/codegen. Edit the spec, not this file.",
    )
    outputs = {}
    for name in environment.list_templates(filter_func=lambda name: "/" in name):
        if name.startswith(_FIRST_PROFILE_ONLY) and not api.is_first:
            continue
        template = environment.get_template(name)
        folder, file = name.removesuffix(".j2").split("/", 1)
        if folder == "adapter":
            for adapter in adapters + test_adapters:
                outputs[f"adapters/{adapter.name}/{file}"] = template.render(adapter=adapter)
        else:
            outputs[f"{folder}/{file}"] = template.render()
    return outputs
