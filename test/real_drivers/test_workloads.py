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


def paid_for_each_command(workload, target, order):
    """The figures to which a choice of the Level Zero adapter adds one for each command."""
    match (target.backend, target.gpu, workload, order):
        case ("level_zero", "mtl", _, _):
            # Each submission to a ring passes one. Intel's adapter submits commands in batches.
            return {"semaphores"}
        case ("level_zero", "dg2", "small round trip", _):
            # A small copy stays on the engine for computing, where its event needs a flush.
            return {"flushes"}
        case ("level_zero", "dg2" | "pvc" | "pvc2", "chain over two queues", "out-of-order"):
            # Urchin's lists are in order, so a command also follows the one before it there.
            return {"semaphores"}
        case ("level_zero", "lnl", "profiled chain", _):
            # The events are ordinary ones. With Intel's, a status query waits for the kernel.
            return {"flushes", "semaphores"}
    return set()


def allowances(workload, ours, target, order):
    """By how much each of Urchin's figures may exceed Intel's."""
    if workload == WHOLE:
        # The two lay out their pools of events and of memory differently.
        objects = 10 + (OBJECTS_OF_EXTRA_LISTS if order == "out-of-order" else 0)
        return {"buffer objects": objects, "binds": objects, "exec queues": 0}
    waits = ours["waits"]
    allowed = {
        # A wait that leaves a kernel's writes in L3 is wrong wherever Intel's flushes them.
        "unflushed waits": 0,
        # A wait may add a marker, which flushes.
        "flushes": waits + FULL_BUFFERS,
        # The marker also waits for the queue's other lists, of which there are up to three.
        "semaphores": 3 * waits + 2 * FULL_BUFFERS,
        # Only copy engines without a ring need the kernel driver. A marker there is one request.
        "submissions": waits,
        # Warm work makes nothing new.
        "buffer objects": FULL_BUFFERS,
        "binds": FULL_BUFFERS,
        "exec queues": 0,
    }
    for name in paid_for_each_command(workload, target, order):
        allowed[name] += ours["commands"]
    return allowed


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
