import pytest

from tests.agency import Agency
from tests.flats import stock


@pytest.fixture
def open_agency():
    opened = []

    def open_agency(database, **options):
        opened.append(Agency(database, **options))
        return opened[-1]

    yield open_agency
    for agency in opened:
        agency.service.close()


@pytest.fixture
def agency(database, open_agency):
    stock(database)
    return open_agency(database)


@pytest.fixture
def any_agency(any_database, open_agency):
    """Runs the test on SQLite and on MySQL."""
    stock(any_database)
    return open_agency(any_database)
