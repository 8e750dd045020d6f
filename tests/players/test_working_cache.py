import pickle
import weakref
from dataclasses import replace

import pytest

from hearts_widget import Expert, MonteCarlo, TreeSearch
from hearts_widget.players.working_cache import WORKINGS_KEPT, without_working

from .test_searches import OPEN


def crowd_out():
    for seed in range(WORKINGS_KEPT):
        search = MonteCarlo(samples=1, seed=seed)
        without_working(search(OPEN), search)


@pytest.mark.parametrize("search", [Expert(samples=16), TreeSearch(iterations=20)], ids=repr)
def test_a_working_is_let_go_and_then_worked_out_again(search):
    decision = search(OPEN)
    light, working = without_working(decision, search), weakref.ref(decision.working)
    picture = decision._repr_html_()
    assert light == decision and light.working is decision.working
    del decision
    crowd_out()
    assert working() is None
    assert pickle.loads(pickle.dumps(light))._repr_html_() == picture


def test_a_search_that_comes_out_otherwise_is_not_given_as_the_working():
    search = MonteCarlo(samples=2)
    light = without_working(replace(search(OPEN), reason="From another machine."), search)
    crowd_out()
    assert light.working is None


def test_a_students_search_is_never_run_again():
    class Mine(MonteCarlo):
        pass

    decision = Mine(samples=1)(OPEN)
    assert without_working(decision, Mine(samples=1)) is decision
