"""`urchin config`, and what `urchin run` takes from the config file."""

import json
import os
import pty
import re
import shutil
import subprocess

import pytest


class Installation:
    def __init__(self, build, root):
        self.root = root
        for file in ("bin/urchin", "lib/libur_loader.so.0"):
            (root / file).parent.mkdir()
            shutil.copy(build / file, root / file)
        self.user_file = root / "home/.config/urchin/urchin.conf"
        self.shared_file = root / "etc/urchin.conf"

    def write(self, text, file=None):
        file = file or self.user_file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def run(self, *words, stdout=subprocess.PIPE, **variables):
        return subprocess.run(
            [self.root / "bin/urchin", *words],
            env={"PATH": os.defpath, "HOME": self.root / "home", **variables},
            cwd=self.root,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            timeout=60,
        )

    def report(self, **variables):
        result = self.run("config", "--json", **variables)
        report = json.loads(result.stdout)
        assert (result.returncode, result.stderr) == (1 if report["complaints"] else 0, "")
        report["settings"] = {each["name"]: each for each in report["settings"]}
        return report

    def passed_on(self, name, *options, **variables):
        return self.run("run", *options, "--", "printenv", name, **variables).stdout.strip()


@pytest.fixture
def urchin(build, tmp_path):
    return Installation(build, tmp_path.resolve())


def test_each_value_comes_with_its_source(urchin):
    urchin.write("# A comment\nUR_LOG=info\nUR_LOG_CUDA=error\n")
    variables = {"UR_LOG_CUDA": "debug", "SYCL_PI_TRACE": "2"}
    settings = urchin.report(**variables)["settings"]
    text = urchin.run("config", **variables).stdout
    for name, value, source, line, shown in [
        ("UR_LOG", "info", "file", 2, f"{urchin.user_file}:2"),
        ("UR_LOG_CUDA", "debug", "environment", None, "environment"),
        ("SYCL_UR_TRACE", "2", "environment", None, "environment, as SYCL_PI_TRACE"),
        ("UR_LOADER_PRELOAD_FILTER", "on", "default", None, "default"),
    ]:
        assert [settings[name][key] for key in ("value", "source", "line")] == [value, source, line]
        assert re.search(rf"^{name} +{value} +{re.escape(shown)}$", text, re.M)
    assert settings["SYCL_UR_TRACE"]["set_as"] == "SYCL_PI_TRACE"


def test_every_documented_setting_is_listed(urchin, build):
    page = (build / "generated/docs/settings.md").read_text()
    documented = set(re.findall(r"^\| `([A-Z_]+)` \| (?:text|log|sw|int|paths|names)", page, re.M))
    settings = urchin.report()["settings"]
    assert "UR_ENABLE_LAYERS" in documented
    assert documented <= settings.keys()
    assert all(each["description"] for each in settings.values())


def test_it_says_where_it_looked_and_what_it_found(urchin):
    report = urchin.report()
    assert report["file"] is None
    assert report["searched"] == [str(urchin.user_file), str(urchin.shared_file)]
    assert f"looked for {urchin.user_file} and {urchin.shared_file}" in urchin.run("config").stdout
    for file in (urchin.shared_file, urchin.user_file):
        urchin.write("", file)
        assert urchin.report()["file"] == str(file)
        assert urchin.run("config").stdout.startswith(f"Config file: {file}\n")
    report = urchin.report(URCHIN_CONFIG="absent")
    assert (report["file"], report["searched"]) == (None, ["absent"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("UR_LOG=wraning", "did you mean 'warning'"),
        ("UR_ENABLE_LAYER=tracing", "did you mean 'UR_ENABLE_LAYERS'"),
        ("ONEAPI_DEVICE_SELECTOR=opencl:7x", "'7x' is not a device"),
        ("UR_LOG=output:file,absent/log", "No such file"),
        ("UR_LOG_CUDA=output:file,bin", "Is a directory"),
        ("URCHIN_TRACE=bin/urchin/trace", "Not a directory"),
    ],
)
def test_complaints(urchin, line, words):
    urchin.write(f"\n{line}\n")
    [complaint] = urchin.report()["complaints"]
    assert complaint.startswith(f"{urchin.user_file}: line 2: ")
    assert words in complaint
    assert urchin.run("config").stdout.endswith(f"\nComplaints:\n  {complaint}\n")


def test_it_makes_no_file(urchin):
    before = set(urchin.root.iterdir())
    assert urchin.report(UR_LOG="debug;output:file,%p.log", URCHIN_TRACE="t")["complaints"] == []
    assert set(urchin.root.iterdir()) == before


def test_a_value_cannot_break_the_output(urchin):
    assert urchin.report(URCHIN_TRACE=b"a\xff")["settings"]["URCHIN_TRACE"]["value"] == "a\ufffd"
    assert "a\\x0a\\x1b[31m" in urchin.run("config", URCHIN_TRACE="a\n\x1b[31m").stdout


def test_colour_only_on_a_terminal(urchin):
    assert "\x1b" not in urchin.run("config").stdout
    ours, theirs = pty.openpty()
    urchin.run("config", stdout=theirs)
    os.close(theirs)
    shown = b""
    while b"UR_LOG" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    assert b"\x1b[" in shown


def test_help_has_examples(urchin):
    assert "Examples:\n  urchin config " in urchin.run("config", "--help").stdout


def test_run_starts_from_the_files_log_setting(urchin):
    urchin.write("UR_LOG=output:stdout")
    assert urchin.passed_on("UR_LOG") == "output:stdout;level:warning"
    urchin.write("UR_LOG=debug")
    assert urchin.passed_on("UR_LOG") == ""
    assert urchin.passed_on("UR_LOG", "--log", "info") == "debug;level:info"


def test_run_passes_the_files_selector_on(urchin):
    name = "ONEAPI_DEVICE_SELECTOR"
    urchin.write(f"{name}='opencl:cpu'")
    assert urchin.passed_on(name) == "opencl:cpu"
    assert urchin.passed_on(name, **{name: "cuda:*"}) == "cuda:*"
