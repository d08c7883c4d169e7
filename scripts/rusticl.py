"""Runs programs on Mesa's OpenCL driver, rusticl, with the CPU as its device.

See docs/rusticl.md.
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from debian_rig import DebianRig, Driver, Launch, RigError, located, rig_parser

DRIVER = Driver(
    title="Mesa's rusticl from Debian 13's backports",
    package_list="trixie-rusticl",
    suites=("trixie", "trixie-backports"),
    opencl_library="libRusticlOpenCL.so.1",
    with_dependencies=True,
)


class Rig(DebianRig):
    def launch(
        self,
        runtime: Path,
        command: Sequence[str | Path],
        variables: Mapping[str, str] | None = None,
    ) -> Launch:
        """How to run the command on the libur_loader.so.0 of the folder `runtime`."""
        environment = {
            "RUSTICL_ENABLE": "llvmpipe",
            "RUSTICL_FEATURES": "fp64",
            "MESA_SHADER_CACHE_DIR": f"{self.folder}/cache",
            "URCHIN_TEST_LIBCLC": f"{self.folder}/root/usr/lib/clc",
            # As under `urchin run`, libsycl's own list is lifted.
            "SYCL_DEVICE_ALLOWLIST": "",
            **(variables or {}),
        }
        shim = self.build / "test/real_drivers/libclc_shim.so"
        return self.launch_with(shim, runtime, command, environment)


def main() -> None:
    parser, run = rig_parser("Mesa's part of scripts/test-drivers.")
    run.add_argument("command", nargs="+")
    given = parser.parse_args()
    try:
        if given.action == "unpack":
            DRIVER.unpack(given.folder, refresh=given.refresh)
        else:
            rig = Rig(given.folder, given.build, given.dpcpp)
            rig.launch(given.runtime, located(given.command)).replace_process()
    except RigError as error:
        sys.exit(f"test-drivers: {error}")


if __name__ == "__main__":
    main()
