import pytest

from tests.maps.drawn import small


@pytest.fixture
def drawn():
    return small()


@pytest.fixture
def plain(tmp_path):
    """The small map before anything is done to it."""
    return small().load(tmp_path)
