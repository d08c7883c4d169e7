"""The `urchin` command of a wheel, which hands over to the program inside the package."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).resolve().parent / "_prefix/bin/urchin"
    # Python ignores these signals and may add LC_CTYPE, and the user's program would inherit both.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        entries = Path("/proc/self/environ").read_bytes().split(b"\0")
        environment = dict(entry.split(b"=", 1) for entry in entries if entry.find(b"=") > 0)
        os.execve(program, [str(program), *sys.argv[1:]], environment)
    except OSError as error:
        print(f"urchin: cannot run {program}: {error.strerror}", file=sys.stderr)
        sys.exit(125)
