import os

import hypothesis
import pytest

from support import Recbench

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None,
                                     max_examples=300)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def one_core_if_sanitized():
    """recbench forks its tracer from a pool with one thread per core. glibc's malloc is safe after
    such a fork, but gcc 12's ASan is not: the child hangs if another thread held one of its locks.
    So each of pytest's processes keeps to a core of its own, where the pool has one thread."""
    if "RECBENCH_IS_SANITIZED" in os.environ:
        cores = sorted(os.sched_getaffinity(0))
        process_number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
        os.sched_setaffinity(0, {cores[process_number % len(cores)]})


@pytest.fixture(scope="session")
def recbench():
    return Recbench()


@pytest.fixture(scope="session")
def catalog(recbench):
    return recbench.document("list")["context"]


@pytest.fixture(scope="session")
def builds(catalog):
    return [build["name"] for build in catalog["builds"]]


@pytest.fixture
def needs(builds):
    def skip_without(*wanted):
        if not set(wanted) <= set(builds):
            pytest.skip(f"needs the builds {wanted}")
    return skip_without
