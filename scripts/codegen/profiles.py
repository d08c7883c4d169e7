"""Reads a profile, with those that it extends, and applies it to the spec's subjects."""

import re
from pathlib import Path
from typing import Any

from . import yaml_source
from .yaml_source import SpecError, Text, require_known

# In the order that C needs them declared.
TYPE_KINDS = ("aliases", "handles", "enums", "flags", "unions", "structs", "callbacks")
_KINDS = (*TYPE_KINDS, "functions")
_REQUIRED = ("api_version", "symbol_version", "subjects", "translations", "tables", "ids")

Document = dict[str, Any]


def _order(release: str) -> list[int]:
    """A key by which 2026.10 is later than 2026.2."""
    return [int(number) for number in re.findall(r"\d+", release)]


def load(folder: Path, schema: Document, release: str) -> Document:
    """The whole profile. Its `steps` are the files that make it up, oldest first."""
    own = yaml_source.load(folder / f"{release}.yaml", schema, "profile")
    if "extends" not in own:
        for key in _REQUIRED:
            if key not in own:
                raise SpecError(own["release"], f"a profile that extends none needs '{key}'")
        return {**own, "steps": [own]}
    older = [path.stem for path in folder.glob("*.yaml") if _order(path.stem) < _order(release)]
    require_known(own["extends"], older, "earlier profile")
    base = load(folder, schema, own["extends"])
    tables = base["tables"] | own.get("tables", {})
    order: list[str] = own.get("table_order", list(base["tables"]))
    if sorted(order) != sorted(tables):
        raise SpecError(own["release"], f"'table_order' must list each of {', '.join(tables)}")
    ids = base["ids"] | own.get("ids", {})
    return {
        **base,
        **own,
        "subjects": base["subjects"] + own.get("subjects", []),
        "tables": {name: tables[name] for name in order},
        "ids": {name: id_ for name, id_ in ids.items() if name not in own.get("removes", [])},
        "steps": [*base["steps"], own],
    }


def changed_names(own: Document) -> list[str]:
    """What one profile's own file removes, and the functions that it gives other parameters."""
    overrides = own.get("overrides", {}).get("functions", {})
    return [*own.get("removes", []), *(name for name in overrides if "params" in overrides[name])]


def apply(profile: Document, documents: list[Document]) -> None:
    """Edits the subjects into what the release has."""
    documents += [step["additions"] for step in profile["steps"] if "additions" in step]
    homes: dict[str, tuple[Document, Document]] = {}
    for document in documents:
        for kind in _KINDS:
            for name in document.get(kind, {}):
                home, _ = homes.setdefault(name, (document, document[kind]))
                if home is not document:
                    raise SpecError(name, f"'{name}' is also in {home['title'].where}")
    sections = {name: section for name, (_, section) in homes.items()}
    for step in profile["steps"]:
        for kind in _KINDS:
            for name, entry in step.get("overrides", {}).get(kind, {}).items():
                require_known(name, sections, "entry to override")
                sections[name][name].update(entry)
        for name, changes in step.get("enumerators", {}).items():
            require_known(name, sections, "enum")
            _change_enumerators(sections[name][name], changes)
        for name in step.get("removes", []):
            require_known(name, sections, "entry to remove")
            del sections.pop(name)[name]


def _change_enumerators(entry: Document, changes: dict[Text, Any]) -> None:
    values = entry["values" if "values" in entry else "bits"]
    for name, details in changes.items():
        if details is None:
            require_known(name, values, "enumerator to remove")
            del values[name]
        else:
            facts = details if isinstance(details, dict) else {"value": details}
            earlier = values.get(name)
            if isinstance(earlier, dict) and "derived" in earlier and "derived" not in facts:
                raise SpecError(name, f"'{name}' drops the 'derived' of an earlier profile")
            values[name] = {**facts, "later": True}
