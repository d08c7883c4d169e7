"""Compares every device query with Intel's runtime. A difference fails unless it has a reason."""

from fnmatch import fnmatch

import pytest

UNSUPPORTED = "Urchin lacks the feature, and says so in its own way"
EXTRA = "Urchin has the feature on any driver"

ON_BOTH = {
    "PLATFORM": "it is a handle",
    "BFLOAT16": "it is deprecated, and Intel's does not answer",
    "COMMAND_BUFFER_EVENT_SUPPORT_EXP": EXTRA,
    "COMMAND_BUFFER_UPDATE_CAPABILITIES_EXP": EXTRA,
    "ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP": EXTRA,
    "IMAGE_PITCH_ALIGN_EXP": UNSUPPORTED,
    "MAX_IMAGE_LINEAR_*_EXP": UNSUPPORTED,
    "MIPMAP_MAX_ANISOTROPY_EXP": UNSUPPORTED,
    "NODE_MASK": "it is for Windows",
}
MAY_DIFFER = {
    "level_zero": ON_BOTH
    | {
        "EXTENSIONS": "another test compares them as a set",
        "GLOBAL_MEM_FREE": "it depends on what each has allocated, and Intel's first adapter fails",
        "ATOMIC_64": "Intel's gives 4 for true",
        "IL_VERSION": "Intel's ends in a space",
        "MAX_CONSTANT_BUFFER_SIZE": "Intel's gives the limit of an image buffer, 0 without images",
        "EXECUTION_CAPABILITIES": "Intel's claims native kernels, and not ordinary ones",
        "QUEUE_ON_HOST_PROPERTIES": "Intel's denies out-of-order and profiling queues",
        "PARTITION_AFFINITY_DOMAIN": "Intel's lists domains for a device that cannot be split so",
        "KERNEL_LAUNCH_CAPABILITIES": "Urchin also says that launches take work-group memory",
        "LUID": "it is for Windows",
        "MAX_MEMORY_BANDWIDTH": UNSUPPORTED,
        "CURRENT_CLOCK_THROTTLE_REASONS": UNSUPPORTED,
        "FAN_SPEED": UNSUPPORTED,
        "M??_POWER_LIMIT": UNSUPPORTED,
        "BINDLESS_*": UNSUPPORTED,
        "IMAGE_ARRAY_SUPPORT_EXP": UNSUPPORTED,
        "EXTERNAL_*_IMPORT_SUPPORT_EXP": UNSUPPORTED,
        "MEMORY_EXPORT_EXPORTABLE_DEVICE_MEM_EXP": UNSUPPORTED,
        "LOW_POWER_EVENTS_SUPPORT_EXP": UNSUPPORTED,
    },
    "opencl": ON_BOTH
    | {
        "BUILD_ON_SUBDEVICE": "it only tells libsycl for which device to build",
        "IMAGE_SRGB": "Intel's claims it on a device without images",
        "ASYNC_USM_ALLOCATIONS_SUPPORT_EXP": EXTRA,
        "COMMAND_BUFFER_SUPPORT_EXP": EXTRA,
        "TIMESTAMP_RECORDING_SUPPORT_EXP": EXTRA,
        "USM_CONTEXT_MEMCPY_SUPPORT_EXP": EXTRA,
        "USM_POOL_SUPPORT": EXTRA,
    },
}
# Programs choose their sizes and paths by these, so both runtimes must answer them.
NEEDED = [
    "GLOBAL_MEM_SIZE",
    "GLOBAL_MEM_CACHELINE_SIZE",
    "MAX_MEM_ALLOC_SIZE",
    "LOCAL_MEM_SIZE",
    "MAX_COMPUTE_UNITS",
    "MAX_WORK_GROUP_SIZE",
    "MAX_WORK_ITEM_SIZES",
    "SUB_GROUP_SIZES_INTEL",
    "USE_NATIVE_ASSERT",
]


@pytest.fixture
def answers(report, target):
    """Urchin's and Intel's, by query: the bytes, or the code of the error."""

    def parse(output):
        lines = (line.split(" ") for line in output.splitlines())
        return {name: int(code) or bytes.fromhex(answer) for name, code, answer in lines}

    return [parse(output) for output in report(target, ["urchin-real-queries"])]


def shown(answer):
    if not isinstance(answer, bytes):
        return f"error {answer}"
    return int.from_bytes(answer, "little") if len(answer) <= 8 else answer


def test_the_answers_agree(answers, backend):
    ours, intels = answers
    assert [name for name in NEEDED if not isinstance(ours[name], bytes)] == []
    differences = [
        f"{name}: Urchin gives {shown(answer)}, and Intel's {shown(intels.get(name))}"
        for name, answer in ours.items()
        if answer != intels.get(name)
        and not any(fnmatch(name, pattern) for pattern in MAY_DIFFER[backend])
    ]
    if differences:
        pytest.fail("\n".join(differences), pytrace=False)


def test_the_extensions_agree(answers):
    ours, intels = ({*each["EXTENSIONS"].rstrip(b"\0").decode().split()} for each in answers)
    # The driver has floating-point atomics, which Intel's adapter for Level Zero does not list.
    assert ours - intels <= {"cl_ext_float_atomics"}
    assert intels - ours == set()
