import pytest

from powergrid.wording.language import use_language


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")
