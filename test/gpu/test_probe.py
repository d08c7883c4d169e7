"""The stand-in answers the probe as the files in test/drivers/cuda/facts do."""

import subprocess
from fnmatch import fnmatch
from pathlib import Path

import pytest

FACTS = Path(__file__).resolve().parents[1] / "drivers/cuda/facts"

# Where the stand-in differs on purpose, and why.
DIFFERENT = {
    "device.*": "it is not that card",
    "attribute.16": "it has few multiprocessors, since it interprets their threads",
    "attribute.3[34]": "its PCI address is made up",
    "attribute.50": "its PCI address is made up",
    "attribute.119": "it cannot share memory between processes",
    "attribute.128": "it cannot share memory between processes",
    "attribute.14[1-7]": "it has no host pools, or other features of the latest releases",
    "waits.cuStreamCreate.200_times": "tests keep many queues busy, to check Urchin's own locks",
    "waits.streams_before_a_new_one_waits": "the same",
    "graph.launch_twice_with_no_free": "an allocation node's memory is always there",
    "alignment.*": "it aligns no better than cuda.h promises",
}


def parse(text):
    return dict(line.split(" = ", 1) for line in text.splitlines() if not line.startswith("#"))


@pytest.fixture(scope="module")
def answers(build):
    result = subprocess.run(
        build / "test/gpu/urchin-cuda-probe",
        env={"LD_LIBRARY_PATH": build / "test/drivers/cuda"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return parse(result.stdout)


@pytest.mark.parametrize("file", sorted(FACTS.iterdir()), ids=lambda file: file.stem)
def test_the_stand_in_agrees(file, answers):
    facts = {
        name: value
        for name, value in parse(file.read_text()).items()
        if not any(fnmatch(name, pattern) for pattern in DIFFERENT)
    }
    assert facts
    assert {name: answers.get(name) for name in facts} == facts
