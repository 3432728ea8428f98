import pytest

from tests.conformance.conftest import lab, migrated  # noqa: F401


@pytest.fixture
def platform():
    return "terminal"
