import pytest

from tests.support.entries import create_supplier


@pytest.fixture
def supplier(site):
    return create_supplier(site)
