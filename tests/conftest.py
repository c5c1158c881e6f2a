import hypothesis
import pytest

from support import Recbench

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None,
                                     max_examples=300)
hypothesis.settings.load_profile("seeded")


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
