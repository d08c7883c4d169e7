"""One profile of the API, as the templates see it."""

import re
from dataclasses import dataclass, field
from typing import Any

from .yaml_source import Text

BUILTIN_KINDS = {
    "void": "Void",
    "char": "Char",
    "float": "Float",
    **dict.fromkeys(["int", "int32_t"], "Signed"),
    **dict.fromkeys(
        ["bool", "unsigned char", "uint8_t", "uint32_t", "uint64_t", "size_t", "uintptr_t"],
        "Unsigned",
    ),
}


def snake_case(name: str) -> str:
    """`USMFill2D` -> `usm_fill_2d`, `UsmP2PExp` -> `usm_p2p_exp`."""
    words = re.findall(r"P2P|\dD|[A-Z]+(?![a-z])|[A-Z][a-z]+", name)
    return "_".join(words).lower()


def printer_name(type_name: str) -> str:
    """`ur_usm_fill_2d_t` -> `urPrintUsmFill_2d`: the ABI keeps an underscore before a digit."""
    words = type_name.split("_")[1:-1]
    return "urPrint" + "".join(f"_{w}" if w[0].isdigit() else w.capitalize() for w in words)


@dataclass
class Declaration:
    """A parameter, a field, or the type of a query's answer."""

    base: Text
    name: str = ""
    const: bool = False
    pointers: int = 0
    extent: int | None = None  # 0 is an array of any length.
    tags: dict[str, list[str]] = field(default_factory=dict)
    doc: str = ""

    def __contains__(self, tag: str) -> bool:
        return tag in self.tags

    @property
    def type(self) -> str:
        return f"{'const ' * self.const}{self.base} {'*' * self.pointers}".strip()

    def declare(self, name: str = "") -> str:
        extent = "" if self.extent is None else f"[{self.extent or ''}]"
        space = " " if name and not self.pointers else ""
        return f"{self.type}{space}{name}{extent}"

    def __str__(self) -> str:
        return self.declare(self.name)


@dataclass
class Enumerator:
    name: Text
    value: int
    doc: str = ""
    answer: Declaration | None = None
    feature: Text | None = None
    optional: bool = False
    changes: bool = False
    deprecated: bool = False
    later: bool = False  # The first profile lacks it, and so adapters do not know it.
    derived: str = ""


@dataclass
class Type:
    """A named type. `kind` is its section of the spec: `enums`, `structs` and so on."""

    name: Text
    kind: str
    doc: str = ""
    target: Text | None = None  # What an alias stands for, or a callback returns.
    object: str = ""  # The class behind a handle.
    enumerators: list[Enumerator] = field(default_factory=list)
    members: list[Declaration] = field(default_factory=list)
    stype: int | None = None
    unnamed_bits: list[int] = field(default_factory=list)  # Private to Intel's builds.

    @property
    def enum_name(self) -> str:
        return self.name.replace("_flags_t", "_flag_t")

    @property
    def stem(self) -> str:
        """`ur_mem_flag_t` -> `UR_MEM_FLAG`."""
        return self.enum_name[:-2].upper()

    @property
    def mask_name(self) -> str:
        return f"{self.name[:-2].upper()}_MASK"

    @property
    def mask(self) -> int:
        """The bits that no flag uses."""
        named = sum(flag.value for flag in self.enumerators)
        return 0xFFFFFFFF ^ named ^ sum(1 << bit for bit in self.unnamed_bits)

    @property
    def stype_name(self) -> str:
        return f"UR_STRUCTURE_TYPE_{self.name[3:-2].upper()}"

    @property
    def is_query(self) -> bool:
        return self.name.endswith("_info_t") and any(e.answer for e in self.enumerators)


@dataclass
class Rule:
    """A C condition under which a call is refused."""

    code: Text
    condition: Text
    always: bool  # Otherwise only the validation layer applies it.
    message: str  # What is wrong, in words.


@dataclass
class Function:
    name: Text
    id: int
    doc: str
    params: list[Declaration]
    rules: list[Rule]
    errors: list[Text]
    feature: Text | None
    in_loader: bool
    probe: bool
    calls: Text | None
    command: Text | None
    table: str = ""

    @property
    def short_name(self) -> str:
        """`urUSMFree` -> `usmFree`."""
        return re.sub(r"^(USM|[A-Z])", lambda m: m[0].lower(), self.name[2:])

    @property
    def id_name(self) -> str:
        return f"UR_FUNCTION_{snake_case(self.name[2:]).upper()}"

    @property
    def pack(self) -> str:
        return f"ur_{snake_case(self.name[2:])}_params_t"

    @property
    def slot(self) -> str:
        return "pfn" + self.name[2:].removeprefix(self.table.removesuffix("Exp"))

    @property
    def signature(self) -> str:
        return ", ".join(map(str, self.params)) or "void"

    @property
    def arguments(self) -> str:
        return ", ".join(param.name for param in self.params)


@dataclass
class Table:
    name: str
    slots: list[Function | None]

    @property
    def type(self) -> str:
        return f"ur_{snake_case(self.name)}_dditable_t"

    @property
    def getter(self) -> str:
        return f"urGet{self.name}ProcAddrTable"


@dataclass
class Subject:
    title: str
    constants: dict[str, str] = field(default_factory=dict)
    types: list[Type] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


@dataclass
class Adapter:
    name: str
    title: str
    backend: Text
    features: list[Text]

    def implements(self, function: Function) -> bool:
        return function.feature is None or function.feature in self.features


@dataclass
class Api:
    release: str
    version: tuple[int, int]
    symbol_version: str
    subjects: list[Subject]
    tables: list[Table]
    features: dict[str, str]
    settings: dict[str, Any]
    types: dict[str, Type]
    translations: list[str]
    is_first: bool
    functions: list[Function]
    # What only other releases have.
    absent_functions: list[str]
    # What some release removes, or gives other parameters.
    changed_functions: set[str]

    @property
    def setting_names(self) -> list[str]:
        """With a name for each member of a family."""
        return [
            re.sub("<.*>", choice, name)
            for name, setting in self.settings.items()
            for choice in (setting["choices"] if "<" in name else [""])
        ]

    def kind(self, declaration: Declaration) -> str:
        known = self.types.get(declaration.base)
        return known.kind if known else "builtin"

    def of_kind(self, *kinds: str) -> list[Type]:
        return [type_ for type_ in self.types.values() if type_.kind in kinds]

    def object_of(self, declaration: Declaration) -> str:
        """The adapter's class behind a handle, or nothing for other types."""
        known = self.types.get(declaration.base)
        return known.object if known else ""
