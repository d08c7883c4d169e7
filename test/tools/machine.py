"""A machine whose drivers a test installs and breaks, for `urchin doctor` and `urchin info`."""

import json
import os
import shutil
import subprocess
from pathlib import Path

FAULTY = Path(__file__).parents[1] / "drivers/faulty"


class Machine:
    def __init__(self, build, root):
        self.build, self.root = build, root
        self.vendors, self.lib = root / "vendors", root / "lib"
        self.vendors.mkdir()
        self.lib.mkdir()
        self.variables = {"PATH": os.defpath, "HOME": root, "OCL_ICD_VENDORS": self.vendors}

    def compile(self, name, source, *flags):
        path = self.root / name
        path.parent.mkdir(exist_ok=True)
        command = [os.environ["CC"], "-o", path, "-xc", "-", "-xnone", "-Wl,--no-as-needed", *flags]
        subprocess.run(command, input=source, text=True, check=True)
        return path

    def library(self, name, source="", *flags, version=None):
        if version:
            (self.root / "versions").write_text(f"{version} {{ global: *; }};")
            flags = (*flags, f"-Wl,--version-script={self.root}/versions")
        soname = f"-Wl,-soname,{Path(name).name}"
        return self.compile(name, source, "-shared", "-fPIC", soname, *flags)

    def register(self, name, library):
        (self.vendors / f"{name}.icd").write_text(f"{library}\n")
        return self.vendors / f"{name}.icd"

    def double(self, name):
        """A copy, since an ICD loader takes each library once."""
        return shutil.copy(self.build / "test/drivers/libfake_opencl.so", self.lib / f"{name}.so")

    def add_device(self, name="good"):
        return self.register(name, self.double(name))

    def add_spoilt_device(self, slot, fault):
        flags = [f'-DDOUBLE="{self.double("inner")}"', f"-DSLOT={slot}", f"-DFAULT={fault}"]
        source = (FAULTY / "spoilt_opencl.c").read_text()
        return self.register("spoilt", self.library("spoilt.so", source, *flags))

    def run(self, *words, command="urchin", **variables):
        chosen = {**self.variables, **variables}
        return subprocess.run(
            [self.build / "bin" / command, *words],
            env={name: value for name, value in chosen.items() if value is not None},
            capture_output=True,
            text=True,
            timeout=120,
        )

    def doctor(self, *words, **variables):
        return Report(self.run("doctor", "--json", *words, **variables))

    def log(self, level="info", **variables):
        """What the loader and the adapters say as they start."""
        return self.run("info", UR_LOG=level, **variables).stderr


class Report:
    def __init__(self, result):
        assert result.stderr == ""
        data = json.loads(result.stdout)
        self.working = data["working_devices"]
        assert (result.returncode, data["ok"]) == ((0, True) if self.working else (1, False))
        self.sections = {section["name"]: section for section in data["sections"]}

    def findings(self, section, state):
        return [each for each in self.sections[section]["findings"] if each["state"] == state]

    def find(self, section, state, link, *words, remedy=""):
        matches = [
            each
            for each in self.findings(section, state)
            if each["link"] == link and all(str(word) in each["message"] for word in words)
        ]
        assert len(matches) == 1, json.dumps(self.sections[section], indent=1)
        assert str(remedy) in (matches[0]["remedy"] or "")
        return matches[0]

    def broken(self, section, link, *words, remedy):
        assert self.sections[section]["first_broken_link"] == link, self.sections[section]
        return self.find(section, "broken", link, *words, remedy=remedy)


def as_logged(finding):
    return f"{finding['message']}. Remedy: {finding['remedy']}\n"
