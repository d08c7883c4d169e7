"""The conformance suite must keep up with the spec."""

import re

# They take no device, and test/loader has their cases.
LOADER_ONLY = r"urLoaderConfig\w+|urAdapterSetLoggerCallback\w*"


def calls_in(folder):
    text = "".join(path.read_text() for path in folder.rglob("*") if path.suffix in (".cpp", ".h"))
    return set(re.findall(r"\bur[A-Z]\w+", re.sub("//.*", "", text)))


def functions_that_no_adapter_has(docs):
    """The support matrix says which features nobody has, and the API reference their functions."""
    matrix = (docs / "support.md").read_text().lower()
    features = set(re.findall(r"^\| ([^|]+) \|[^|]+\|(?: no \|)+$", matrix, re.MULTILINE))
    return {
        section.split()[0]
        for section in (docs / "api.md").read_text().split("\n### ")
        if any(f"- feature: {feature}.\n" in section.lower() for feature in features)
    }


def test_every_function_that_an_adapter_has_is_in_a_written_case(repository):
    header = (repository.root / "include/ur_api.h").read_text()
    functions = set(re.findall(r"UR_APICALL (ur\w+)\(", header))
    assert len(functions) == 221
    nobody_has = functions_that_no_adapter_has(repository.root / "docs")
    loader_only = {name for name in functions if re.fullmatch(LOADER_ONLY, name)}

    assert loader_only - calls_in(repository.root / "test/loader") == set()
    written = calls_in(repository.root / "test/conformance")
    assert functions - nobody_has - loader_only - written == set()
