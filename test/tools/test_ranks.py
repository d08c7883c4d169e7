"""`urchin run --device-per-rank`, on the CUDA stand-in and on OpenCL doubles."""

import json

import pytest

SHOW = ("printenv", "ONEAPI_DEVICE_SELECTOR")


@pytest.fixture
def run(machine):
    machine.add_device()

    def run(*program, **variables):
        stand_in = {"LD_LIBRARY_PATH": machine.build / "test/drivers/cuda"}
        adapters = {"UR_ADAPTERS_FORCE_LOAD": "cuda,opencl"}
        words = ("run", "--device-per-rank", "--", *(program or SHOW))
        return machine.run(*words, **stand_in | adapters | variables)

    return run


def device(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.strip()


def refusal(result, status=125):
    assert (result.returncode, result.stdout) == (status, "")
    return result.stderr


@pytest.mark.parametrize(
    "variable",
    [
        "OMPI_COMM_WORLD_LOCAL_RANK",
        "MPI_LOCALRANKID",
        "MV2_COMM_WORLD_LOCAL_RANK",
        "PALS_LOCAL_RANKID",
        "SLURM_LOCALID",
    ],
)
def test_each_launcher(run, variable):
    assert [device(run(**{variable: rank})) for rank in "01"] == ["cuda:0", "cuda:1"]


def test_mpirun_inside_a_slurm_job(run):
    assert device(run(SLURM_LOCALID="0", MPI_LOCALRANKID="1")) == "cuda:1"


def test_the_program_sees_only_its_device(run, machine):
    listing = device(run(machine.build / "bin/urchin", "info", MPI_LOCALRANKID="1"))
    assert "cuda:1" in listing
    assert "cuda:0" not in listing


@pytest.mark.parametrize(
    ("selector", "expected"),
    [("cuda:1,3", ["cuda:1", "cuda:3"]), ("*:gpu;!cuda:0", ["cuda:1", "cuda:2"])],
)
def test_the_users_selector_holds(run, selector, expected):
    variables = {"ONEAPI_DEVICE_SELECTOR": selector, "CUDA_STAND_IN_DEVICES": "4"}
    assert [device(run(SLURM_LOCALID=rank, **variables)) for rank in "01"] == expected


def test_cpus_serve_only_without_gpus(run):
    assert "found cuda:0, cuda:1;" in refusal(run(SLURM_LOCALID="2"))
    assert device(run(SLURM_LOCALID="0", CUDA_STAND_IN_DEVICES="0")) == "opencl:0"


def test_every_rank_fails_if_devices_are_too_few(run):
    message = refusal(run(MPI_LOCALRANKID="0", MPI_LOCALNRANKS="3"))
    assert "too few devices for 3 ranks" in message


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "no rank is known"),
        ({"SLURM_LOCALID": "-1"}, "is not a number"),
        ({"SLURM_LOCALID": "4294967295"}, "too few devices"),
        ({"SLURM_LOCALID": "0", "ONEAPI_DEVICE_SELECTOR": "cuda:7"}, "found none"),
        ({"SLURM_LOCALID": "0", "ONEAPI_DEVICE_SELECTOR": "cuba:0"}, "cuba"),
    ],
)
def test_refusals(run, variables, expected):
    assert expected in refusal(run(**variables))


def test_the_launcher_must_come_first(run):
    assert "must come first" in refusal(run("mpirun", "true", SLURM_LOCALID="0"), status=2)


def test_each_rank_has_a_log_of_its_own_process(run, machine):
    log = f"level:debug;format:json;output:file,{machine.root}/ur-%r.log"
    for local, rank in ("04", "15"):
        program = (machine.build / "bin/urchin", "info")
        device(run(*program, MPI_LOCALRANKID=local, PMI_RANK=rank, UR_LOG=log))
        lines = (machine.root / f"ur-{rank}.log").read_text().splitlines()
        assert len({json.loads(line)["process"] for line in lines}) == 1
