"""The generator's command line. Run it from scripts/ as `python3 -m codegen`."""

import argparse
import sys
from pathlib import Path

from . import consistency
from .reader import Reader
from .render import COMMITTED, render
from .yaml_source import SpecError


def _differing(outputs: dict[str, str], folder: Path) -> dict[Path, bytes]:
    wanted = {folder / name: text.encode() for name, text in outputs.items()}
    return {p: data for p, data in wanted.items() if not p.exists() or p.read_bytes() != data}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="codegen",
        description="With no --out, rewrites the generated files that the repository keeps.",
    )
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2])
    parser.add_argument("--profile", default="2025.3", help="the DPC++ release")
    parser.add_argument("--out", type=Path, help="write everything into this folder")
    parser.add_argument("--check", action="store_true", help="only fail if a file is stale")
    parser.add_argument(
        "--default", action="append", default=[], metavar="NAME=VALUE", help="a setting's default"
    )
    parser.add_argument(
        "--test-adapter",
        action="append",
        default=[],
        type=Path,
        metavar="YAML",
        help="an adapter that gets its entry points, but no place in the manual",
    )
    args = parser.parse_args()

    try:
        reader = Reader(args.root / "scripts/spec")
        api = reader.api(args.profile)
        adapters = [reader.adapter(p) for p in sorted(args.root.glob("adapters/*/adapter.yaml"))]
        test_adapters = [reader.adapter(path) for path in args.test_adapter]
        consistency.check(api, adapters + test_adapters)
    except SpecError as error:
        print(error, file=sys.stderr)
        return 1

    defaults = {name: value for name, _, value in (text.partition("=") for text in args.default)}
    for name in sorted(defaults.keys() - set(api.setting_names)):
        parser.error(f"{name} is not a setting; they are {', '.join(api.setting_names)}")

    outputs = render(api, adapters, test_adapters, defaults)
    if not args.out:
        outputs = {name: outputs[name] for name in COMMITTED if api.is_first}
    # Files that would not change keep their times, so that little is rebuilt.
    stale = _differing(outputs, args.out or args.root)
    for path, data in stale.items():
        if args.check:
            print(f"{path}: stale; run `python3 -m codegen` in scripts/", file=sys.stderr)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    return 1 if args.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
