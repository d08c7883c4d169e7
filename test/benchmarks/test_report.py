import runpy
from pathlib import Path

read_profile = runpy.run_path(Path(__file__).parents[2] / "scripts/bench_report.py")["read_profile"]


def part(trigger, total, in_driver):
    return f"""\
desc: Trigger: {trigger}
ob=/lib/libur_adapter.so
fn=launch
0 100
cob=/lib/driver.so
cfn=append
calls=1 0
0 {in_driver}
cfn=helper
calls=1 0
0 700
ob=/lib/driver.so
fn=append
cob=/lib/driver.so
calls=1 0
0 900
totals: {total}
""".splitlines()


PROFILE = [
    *part("Client Request: call/a", 5000, 1000),
    *part("Client Request: call/a", 90000, 1000),
    *part("Client Request: call/a", 6000, 1500),
    *part("Client Request: call/b", 4000, 2000),
    *part("Program termination", 1, 0),
]


def test_each_benchmark_gets_its_median_batch_per_call():
    assert read_profile(PROFILE, None) == {"call/a": 60, "call/b": 40}


def test_only_calls_into_the_driver_from_outside_it_are_taken_off():
    assert read_profile(PROFILE, "driver.so") == {"call/a": 45, "call/b": 20}
