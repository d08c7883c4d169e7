"""Runs programs on Intel's real GPU driver and compiler, over a stand-in for Linux's `xe` driver.

See docs/intel-gpu-testing.md.
"""

import argparse
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from debian_rig import DebianRig, Driver, Launch, RigError, located, rig_parser

GPUS = ("dg2", "bmg", "pvc", "pvc2", "mtl", "lnl")
BACKENDS = ("level_zero", "opencl")
DRIVER = Driver(
    title="Intel's GPU driver from Debian unstable",
    package_list="sid-intel-gpu",
    suites=("sid",),
    opencl_library="intel-opencl/libigdrcl.so",
)

DRIVER_SETTINGS = {
    # The driver reads the rest only with this.
    "NEOReadDebugKeys": "1",
    # The stand-in does not play the scheduler that reorders submissions on the GPU.
    "DirectSubmissionRelaxedOrdering": "0",
    # Memory is shared within one process only, so the driver need not serve a socket.
    "EnableIpcSocketFallback": "0",
}
# The driver stops an idle engine's ring after a few milliseconds, and flushes as it does. That
# hides a missing flush from a wait that comes late.
RING_NEVER_STOPS = {"EnableDirectSubmissionController": "0"}


@dataclass(frozen=True)
class Target:
    """What a program finds: which GPU, how many of it, and through which of the driver's APIs."""

    gpu: str
    backend: str = "level_zero"
    cards: int = 1

    def __str__(self) -> str:
        return f"{self.gpu}-{self.backend}" + (f"-{self.cards}cards" if self.cards > 1 else "")


class Rig(DebianRig):
    def launch(
        self,
        target: Target,
        runtime: Path,
        command: Sequence[str | Path],
        variables: Mapping[str, str] | None = None,
    ) -> Launch:
        """How to run the command on the libur_loader.so.0 of the folder `runtime`."""
        environment = {
            "FAKE_XE": target.gpu,
            "FAKE_XE_CARDS": str(target.cards),
            "ONEAPI_DEVICE_SELECTOR": f"{target.backend}:*",
            "ZE_ENABLE_ALT_DRIVERS": f"{self.libraries}/libze_intel_gpu.so.1",
            "NEO_CACHE_DIR": f"{self.folder}/cache",
            **DRIVER_SETTINGS,
            **(variables or {}),
        }
        stand_in = self.build / "test/drivers/xe/libfake_xe.so"
        return self.launch_with(stand_in, runtime, command, environment)


def _run(given: argparse.Namespace) -> None:
    rig = Rig(given.folder, given.build, given.dpcpp)
    target = Target(given.gpu, given.backend, given.cards)
    rig.launch(target, given.runtime, located(given.command)).replace_process()


def main() -> None:
    parser, run = rig_parser("Intel's part of scripts/test-drivers.")
    run.add_argument("--gpu", choices=GPUS, required=True)
    run.add_argument("--backend", choices=BACKENDS, default=BACKENDS[0])
    run.add_argument("--cards", type=int, default=1)
    run.add_argument("command", nargs="+")
    given = parser.parse_args()
    try:
        if given.action == "unpack":
            DRIVER.unpack(given.folder, refresh=given.refresh)
        else:
            _run(given)
    except RigError as error:
        sys.exit(f"test-drivers: {error}")


if __name__ == "__main__":
    main()
