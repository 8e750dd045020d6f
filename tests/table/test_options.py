import json

import pytest

from hearts_widget import Match, Rules

CHANGED_RULES = {
    "target": 50,
    "passing": False,
    "moon": "subtract",
    "jack_of_diamonds": True,
    "queen_breaks_hearts": True,
    "points_on_first_trick": True,
    "pass_cycle": ["right", "hold"],
    "must_break_hearts": False,
}
ALL_RULES = CHANGED_RULES | {"card_points": None, "no_trick_bonus": 0}


@pytest.mark.parametrize(("name", "value"), CHANGED_RULES.items())
def test_a_rule_applies_at_once_before_the_first_move_with_the_same_cards(table, name, value):
    game = table(seed=1)
    hands = game.match.deal.hands
    game.send("options", options={name: value})
    assert game.match.rules == Rules(**{name: value})
    assert game.match.deal.hands == hands
    assert game["next_rules"] is None


def test_rules_wait_for_the_next_match_after_the_first_move(table, play_on):
    game = play_on(table(seed=1), 1)
    match = game.match
    game.set_options(**CHANGED_RULES)
    assert game.match == match
    assert game["next_rules"] == ALL_RULES
    game.match = match.at(2)
    assert game["next_rules"] == ALL_RULES
    game.send("new_match")
    assert (game["rules"], game["next_rules"]) == (ALL_RULES, None)


def test_a_rule_applies_at_once_until_a_person_has_moved(table, play_on):
    game = table(seed=2, passing=False)
    hands = game.match.deal.hands
    assert game.match.moves
    game.set_options(jack_of_diamonds=True)
    assert (game.match.rules.jack_of_diamonds, game.match.deal.hands) == (True, hands)
    assert game.view.legal and game["next_rules"] is None
    play_on(game, 1).set_options(target=50)
    assert game.match.rules.target == 100
    watched = table(seed=2, players=["classic"] * 4)
    watched.step()
    watched.set_options(target=50)
    assert watched.match.rules.target == 100


@pytest.mark.parametrize(("name", "value"), CHANGED_RULES.items())
def test_every_rule_is_in_the_panel_and_help_and_is_remembered(table, name, value):
    game = table()
    assert [field["name"] for field in game["rule_fields"]] == list(CHANGED_RULES)
    usual = game["rules_in_words"]
    game.send("options", options={name: json.loads(json.dumps(value))})
    assert game["rules_in_words"] != usual
    assert table().match.rules == Rules(**{name: value})


def test_players_apply_at_once(table, play_on):
    game = play_on(table(seed=1), 1)
    game.set_options(players=lambda view: view.legal[-1])
    play_on(game, 1)
    assert game.decisions[-1].reason == ""
    assert game["seats"][1]["player"] == "custom"


def test_the_panel_leaves_a_custom_bot_in_its_seat(table):
    def mine(view):
        return view.legal[0]

    game = table(seed=1, players=mine)
    game.send("options", options={"players": [None, "random", None, None]})
    assert game.options.players == ("human", "random", mine, mine)


def test_rules_come_from_the_match_and_may_not_contradict_it(table):
    match = Match(seed=1, rules=Rules(target=50))
    assert table(match, target=50).options.rules == table(match).options.rules == match.rules
    with pytest.raises(ValueError, match="target=100 contradicts the match"):
        table(match, target=100)
    with pytest.raises(ValueError, match="seed=2 contradicts"):
        table(match, seed=2)
    with pytest.raises(TypeError, match="seed="):
        table(7)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("target", 0, "target must be a whole number"),
        ("target", 2.5, "target must be a whole number"),
        ("moon", "double", "moon must be"),
        ("speed", 9, "from 0.25 to 8"),
        ("speed", float("nan"), "from 0.25 to 8"),
        ("speed", "fast", "speed must be a number"),
        ("reveal", "yes", "reveal must be True or False"),
        ("names", "Anna", "names must be a list of four"),
        ("names", ["a", "b", "c", 4], "must be text"),
        ("names", ["a" * 1001, "b", "c", "d"], "1,000 characters at most"),
        ("players", "genius", "'genius' is not a player"),
        ("players", 3, "3 is not a player"),
        ("players", ["human", "classic"], "players must be a list of four"),
        ("adviser", "human", "'human' is not a player"),
        ("autosave", 1, "True, False or a path"),
        ("autosave", "", "True, False or a path"),
    ],
)
def test_a_bad_option_names_its_cause_and_none_of_its_batch_applies(table, name, value, cause):
    with pytest.raises(ValueError, match=cause):
        table(**{name: value})
    game = table(seed=1)
    before = game.snapshot()
    with pytest.raises(ValueError, match=cause):
        game.set_options(sounds=True, **{name: value})
    assert game.snapshot() == before


def test_a_default_name_follows_the_person_to_a_new_seat(table):
    game = table(seed=1, names=["You", "West", "Rook", "East"])
    game.set_options(players=["classic", "human", "classic", "classic"])
    assert game.options.names == ("South", "You", "Rook", "East")


def test_odd_names_are_shown_short_and_kept_whole(table):
    names = ["<img onerror=alert(1)>", "x" * 500, " \n\0", "🂭\ud800"]
    game = table(seed=1, names=names)
    shown = [seat["name"] for seat in game["seats"]]
    assert shown == ["<img onerror=alert(1)>", "x" * 39 + "…", "North", "🂭?"]
    game.send("options", options={"names": ["Ace", *shown[1:]]})
    assert list(game.options.names) == ["Ace", *names[1:]]
