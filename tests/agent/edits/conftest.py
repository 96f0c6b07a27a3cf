import pytest

from agent.language.chat_model import ChatModel
from tests.flats import stock
from tests.scripted_model import ScriptedModel


@pytest.fixture
def server():
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def desk(database, open_agency, server):
    """An agency with a model."""
    stock(database)
    return open_agency(database, model=ChatModel(server.settings()))


@pytest.fixture
def any_desk(any_database, open_agency, server):
    stock(any_database)
    return open_agency(any_database, model=ChatModel(server.settings()))
