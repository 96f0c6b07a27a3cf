from tests.chaos.run import run


def test_nothing_is_lost_or_done_twice_under_faults(any_url, tmp_path):
    processes = 1 if any_url.startswith("sqlite") else 3
    figures = run(any_url, tmp_path, processes=processes, messages=80, decisions=16, kills=2, seed=7)
    assert figures["broken"] == []
    assert (figures["messages"], sum(figures["decisions"].values()), figures["faults"]["kill"]) == (80, 16, 2)
