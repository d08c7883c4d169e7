"""Runs this process's SYCL libraries on Urchin, and tells why their calls fail.

import urchin

urchin.activate()
import dpctl

with urchin.diagnostics() as records:
    ...
"""

from ._activation import ActivationError, activate
from ._diagnostics import diagnostics
from ._records import Record, Records

__all__ = ["ActivationError", "Record", "Records", "activate", "diagnostics"]
