from agent.graphs.memory import Memory
from agent.listings.criteria import Criteria


def test_a_checkpoint_that_holds_one_former_search_can_still_be_undone():
    stored = {"criteria": {"city": "Austin", "rent_max": 1500}, "former": {"city": "Austin"}}
    assert Memory.model_validate(stored).past == (Criteria(city="Austin"),)
