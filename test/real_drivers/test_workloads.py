"""Compares what Urchin and Intel's runtime ask of the GPU and the kernel driver for the same work.

Each workload of workloads.cpp is counted once it is warm, over rounds that end with one wait.
"""

from collections import defaultdict

import pytest

from intel_gpu import RING_NEVER_STOPS

WHOLE = "whole process"
# A command buffer of the driver's fills up now and then. The next is one more object to make and
# bind, and the jump to it one more flush and semaphore. No workload fills more than two.
FULL_BUFFERS = 2
# Each of the three out-of-order queues may have three lists more than Intel's first adapter gives
# it, and the driver makes up to five objects for a list.
OBJECTS_OF_EXTRA_LISTS = 3 * 3 * 5


def allowances(workload, ours, target, order):
    """By how much each of Urchin's figures may exceed Intel's."""
    if workload == WHOLE:
        # The two lay out their pools of events and of memory differently.
        objects = 10 + (OBJECTS_OF_EXTRA_LISTS if order == "out-of-order" else 0)
        return {"buffer objects": objects, "binds": objects, "exec queues": 0}
    waits = ours["waits"]
    # Each submission to a ring passes one semaphore. On Meteor Lake Intel's adapter submits
    # commands in batches, and Urchin submits each at once.
    unbatched = ours["commands"] if target.gpu == "mtl" and target.backend == "level_zero" else 0
    return {
        # A wait that leaves a kernel's writes in L3 is wrong wherever Intel's flushes them.
        "unflushed waits": 0,
        # A wait may add a marker, which flushes.
        "flushes": waits + FULL_BUFFERS,
        # The marker also waits for the queue's other lists, of which there are up to three.
        "semaphores": 3 * waits + unbatched + 2 * FULL_BUFFERS,
        # Only copy engines without a ring need the kernel driver. A marker there is one request.
        "submissions": waits,
        # Warm work makes nothing new.
        "buffer objects": FULL_BUFFERS,
        "binds": FULL_BUFFERS,
        "exec queues": 0,
    }


def parse(output):
    figures = defaultdict(dict)
    for workload, name, value in (line.split("\t") for line in output.splitlines()):
        figures[workload][name] = int(value)
    return figures


@pytest.mark.parametrize("order", ["in-order", "out-of-order"])
def test_urchin_asks_no_more_than_intels(report, target, order):
    ours, intels = map(parse, report(target, ["urchin-real-workloads", order], RING_NEVER_STOPS))
    assert len(ours) > 1
    assert ours.keys() == intels.keys()
    assert [name for name, figures in ours.items() if figures["commands"] == 0] == []
    excesses = [
        f"{workload}: {figures[name]} {name}, against Intel's {intels[workload][name]} + {allowed}"
        for workload, figures in ours.items()
        for name, allowed in allowances(workload, figures, target, order).items()
        if figures[name] > intels[workload][name] + allowed
    ]
    if excesses:
        pytest.fail("\n".join(excesses), pytrace=False)
