"""Builds the model of one profile from the spec's files."""

from pathlib import Path
from typing import Any

import yaml

from . import profiles, yaml_source
from .declarations import parse_declaration, parse_list, parse_rules
from .model import Adapter, Api, Declaration, Enumerator, Function, Subject, Table, Type
from .profiles import TYPE_KINDS
from .yaml_source import SpecError, Text, require_known


class Reader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.schema = yaml.load((folder / "schema.yaml").read_bytes(), yaml.CSafeLoader)
        self.shorthands = self._section("shorthands")
        self.features = self._section("features")

    def _section(self, name: str) -> dict[str, Any]:
        document = yaml_source.load(self.folder / f"{name}.yaml", self.schema, name)
        return dict(document[name])

    def adapter(self, path: Path) -> Adapter:
        entry = yaml_source.load(path, self.schema, "adapter")
        for feature in entry["features"]:
            require_known(feature, self.features, "feature")
        return Adapter(path.parent.name, entry["title"], entry["backend"], entry["features"])

    def api(self, release: str) -> Api:
        profile = self._profile(release)
        documents = self._documents(profile)
        types: dict[str, Type] = {}
        subjects = [self._subject(document, profile["ids"], types) for document in documents]
        functions = [function for subject in subjects for function in subject.functions]
        for name in profile["ids"]:
            require_known(name, (function.name for function in functions), "function")
        _add_derived_enums(subjects[0], types, functions)
        major, minor = map(int, profile["api_version"].split("."))
        return Api(
            release=profile["release"],
            version=(major, minor),
            symbol_version=profile["symbol_version"],
            subjects=subjects,
            tables=_tables(profile["tables"], functions),
            features=self.features,
            settings=self._section("settings"),
            types=_in_order(types),
            translations=profile["translations"],
            is_first="extends" not in profile,
            functions=functions,
            absent_functions=sorted(
                {name for other in self._all_profiles() for name in other.get("ids", {})}
                - profile["ids"].keys()
            ),
            changed_functions={
                name for other in self._all_profiles() for name in profiles.changed_names(other)
            },
        )

    def _profile(self, release: str) -> dict[str, Any]:
        return profiles.load(self.folder / "profiles", self.schema, release)

    def _all_profiles(self) -> list[dict[str, Any]]:
        """As they are written, without what they extend."""
        paths = (self.folder / "profiles").glob("*.yaml")
        return [yaml_source.load(path, self.schema, "profile") for path in paths]

    def _documents(self, profile: dict[str, Any]) -> list[dict[str, Any]]:
        """The profile's subjects, with its own versions of entries in place of the usual ones."""
        files = {path.stem: path for path in (self.folder / "api").glob("*.yaml")}
        for name in profile["subjects"]:
            require_known(name, files, "subject")
        documents = [
            yaml_source.load(files[name], self.schema, "subject") for name in profile["subjects"]
        ]
        profiles.apply(profile, documents)
        self._require_in_some_profile(files, documents)
        return documents

    def _require_in_some_profile(
        self, files: dict[str, Path], documents: list[dict[str, Any]]
    ) -> None:
        each = self._all_profiles()
        for name, path in files.items():
            if not any(name in profile.get("subjects", []) for profile in each):
                raise SpecError(Text(name, f"{path}:1"), "no profile lists this subject")
        for document in documents:
            for name in document.get("functions", {}):
                if not any(name in profile.get("ids", {}) for profile in each):
                    raise SpecError(name, f"no profile gives '{name}' an id")

    def _subject(
        self, document: dict[str, Any], ids: dict[str, int], types: dict[str, Type]
    ) -> Subject:
        subject = Subject(document["title"], document.get("constants", {}))
        for kind in TYPE_KINDS:
            for name, entry in document.get(kind, {}).items():
                if name in types:
                    raise SpecError(name, f"'{name}' is also at {types[name].name.where}")
                types[name] = self._type(name, kind, entry, types)
                subject.types.append(types[name])
        for name, entry in document.get("functions", {}).items():
            if name in ids:
                entry.setdefault("feature", document.get("feature"))
                subject.functions.append(self._function(name, ids[name], entry))
        return subject

    def _type(self, name: Text, kind: str, entry: dict[str, Any], types: dict[str, Type]) -> Type:
        type_ = Type(name, kind, entry.get("doc", ""), object=entry.get("object", ""))
        type_.target = entry.get("type", entry.get("returns"))
        type_.stype = entry.get("stype")
        type_.unnamed_bits = entry.get("unnamed_bits", [])
        if "extends" in entry:
            require_known(entry["extends"], types, "base structure")
            type_.members += types[entry["extends"]].members
        type_.members += parse_list(entry.get("fields", entry.get("params", [])), {})[0]
        for short, details in entry.get("values", entry.get("bits", {})).items():
            full = Text(entry.get("prefix", f"{type_.stem}_") + short, short.where)
            facts: dict[str, Any] = (
                dict(details) if isinstance(details, dict) else {"value": details}
            )
            if kind == "flags":
                if facts["value"] > 30:
                    raise SpecError(short, f"bit {facts['value']} is outside 0 to 30")
                facts["value"] = 1 << facts["value"]
            if "type" in facts:
                facts["answer"] = parse_declaration(facts.pop("type"))
            type_.enumerators.append(Enumerator(full, **facts))
        return type_

    def _function(self, name: Text, id_: int, entry: dict[str, Any]) -> Function:
        params, rules = parse_list(entry.get("params", []), self.shorthands)
        return Function(
            name=name,
            id=id_,
            doc=entry.get("doc", ""),
            params=params,
            rules=parse_rules(entry) + rules,
            errors=[Text(f"UR_RESULT_ERROR_{e}", e.where) for e in entry.get("errors", [])],
            feature=entry["feature"],
            in_loader="loader" in entry,
            probe=entry.get("probe", False),
            calls=entry.get("calls"),
            command=entry.get("command"),
        )


def _in_order(types: dict[str, Type]) -> dict[str, Type]:
    """By kind. A union that holds a structure goes with the structures, just after that one."""
    ordered = sorted(types.values(), key=lambda type_: TYPE_KINDS.index(type_.kind))
    for union in [type_ for type_ in ordered if type_.kind == "unions"]:
        held = {member.base for member in union.members}
        last = max((i for i, type_ in enumerate(ordered) if type_.name in held), default=-1)
        if last > ordered.index(union):
            ordered.insert(last, ordered.pop(ordered.index(union)))
    return {type_.name: type_ for type_ in ordered}


def _add_derived_enums(first: Subject, types: dict[str, Type], functions: list[Function]) -> None:
    """The two enums that list other parts of the spec."""
    ids = [Enumerator(Text(f.id_name, f.name.where), f.id) for f in functions]
    stypes = [
        Enumerator(Text(t.stype_name, t.name.where), t.stype, answer=Declaration(t.name))
        for t in types.values()
        if t.stype is not None
    ]
    for name, doc, enumerators in (
        ("ur_function_t", "Names a function to tracing tools.", ids),
        ("ur_structure_type_t", "The first field of an extensible structure.", stypes),
    ):
        enumerators.sort(key=lambda enumerator: enumerator.value)
        types[name] = Type(Text(name, ""), "enums", doc, enumerators=enumerators)
        first.types.append(types[name])


def _tables(entries: dict[str, list[Text | None]], functions: list[Function]) -> list[Table]:
    by_name = {function.name: function for function in functions}
    for table, names in entries.items():
        for name in filter(None, names):
            require_known(name, by_name, "function")
            if by_name[name].table:
                raise SpecError(name, f"'{name}' already has a slot in {by_name[name].table}")
            by_name[name].table = table
    return [
        Table(table, [by_name[name] if name else None for name in names])
        for table, names in entries.items()
    ]
