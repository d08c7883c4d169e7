"""A copy of the spec that a test can edit and run the generator on."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Checkout:
    def __init__(self, root):
        self.root = root
        self.spec = root / "scripts/spec"
        self.out = root / "out"

    def edit(self, file, old, new):
        """Replaces the first `old` in a file, whose path is relative to the spec."""
        text = (self.spec / file).read_text()
        assert old in text
        (self.spec / file).write_text(text.replace(old, new, 1))

    def codegen(self, *options):
        command = [sys.executable, "-B", "-m", "codegen", "--root", self.root, *options]
        return subprocess.run(command, cwd=ROOT / "scripts", capture_output=True, text=True)

    def generate(self, *options):
        """The text of every output, by its path."""
        result = self.codegen("--out", self.out, *options)
        assert (result.returncode, result.stderr) == (0, "")
        return {str(p.relative_to(self.out)): p.read_text() for p in self.out.rglob("*.*")}


@pytest.fixture
def repository():
    return Checkout(ROOT)


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "scripts/spec", tmp_path / "scripts/spec")
    adapter = tmp_path / "adapters/opencl/adapter.yaml"
    adapter.parent.mkdir(parents=True)
    adapter.write_text("title: OpenCL\nbackend: UR_BACKEND_OPENCL\nfeatures: []\n")
    return Checkout(tmp_path)
