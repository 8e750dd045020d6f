"""Two matches that look the same from a seat give that seat's browser the same snapshots."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_widget import Match, Rules, Seat

seeds = st.integers(0, 10**6)
seats = st.sampled_from(Seat)
rules = st.builds(
    Rules,
    passing=st.booleans(),
    jack_of_diamonds=st.booleans(),
    queen_breaks_hearts=st.booleans(),
    points_on_first_trick=st.booleans(),
)


def twins(match, seat):
    """The match, and another whose unseen cards lie elsewhere. Both pass in the same order."""
    sampled = match.view(seat).sample(random.Random(match.seed))
    twin = sampled.at(0)
    for deal in sampled.deals:
        twin = twin.after(
            [*sorted(deal.passes, key=lambda made: made.seat), *deal.moves[len(deal.passes) :]]
        )
    return match, twin


def live_cursors(match):
    return range(match.move_count - match.deal.move_count, match.move_count + 1)


@given(seeds, rules, st.integers(0, 130), seats)
def test_a_person_at_any_cursor_with_a_hint(table, random_match, seed, rules, moves, seat):
    players = ["human" if other is seat else "classic" for other in Seat]
    seen = []
    for match in twins(random_match(seed, rules, moves), seat):
        game = table(match, players=players, paused=True, adviser="classic")
        seen.append([])
        for cursor in (seed % (match.move_count + 1), *live_cursors(match)[::-9]):
            if game.look_at(cursor)["your_turn"]:
                game.send("hint")
            seen[-1].append(game.snapshot())
        if game["can_undo"]:
            game.send("undo")
        seen[-1].append(game.snapshot())
    assert seen[0] == seen[1]


@settings(max_examples=25)
@given(seeds, rules, st.integers(0, 130), seats)
def test_a_guest_and_a_watcher_under_reveal_and_notes(
    table, random_match, invited, seed, rules, moves, seat
):
    seen = []
    for match in twins(random_match(seed, rules, moves), seat):
        game = table(match, paused=True, reveal=True, guest_hints=True, adviser="classic")
        with invited(game, seat, None) as (guest, watcher):
            game.look_at(seed % 130)
            game.note(f"The hands are {match.deal.held}.", move=match.move_count)
            guest.send("note", text="A guest may not write one.")
            guest.send("hint")
            assert len(game.notes) == 1
        seen.append((guest.heard, watcher.heard))
    assert seen[0] == seen[1]


@settings(max_examples=25)
@given(seeds, rules, st.integers(0, 130), seats)
def test_a_curtain_hides_every_hand_at_any_cursor(table, random_match, seed, rules, moves, seat):
    seen = []
    for match in twins(random_match(seed, rules, moves), seat):
        game = table(match, players="human")
        seen.append([game.look_at(cursor).snapshot() for cursor in live_cursors(match)[::-9]])
        assert game.look_at(None).unseen_by_browser(sum(match.deal.held, ()))
    assert seen[0] == seen[1]


@settings(max_examples=25)
@given(seeds, rules, st.integers(0, 130))
def test_a_lifted_curtain_shows_one_seats_past(table, random_match, seed, rules, moves):
    match = random_match(seed, rules, moves)
    seen = []
    for each in twins(match, match.turn):
        game = table(each, players="human")
        game.click()
        seen.append([game.look_at(cursor).snapshot() for cursor in live_cursors(match)[::-9]])
    assert seen[0] == seen[1]


CLICKS = ["click"] * 12 + ["look", "retry", "undo", "step", "play_on", "redecide", "branch", "hint"]


@settings(max_examples=15)
@given(seeds, st.sampled_from(["classic", "human", ["human", "classic"] * 2]))
def test_no_run_of_clicks_shows_a_hand_or_reason_or_breaks_the_line(table, seed, players):
    rng = random.Random(seed)
    game = table(Match(seed=seed), players=players, adviser="classic")
    game.reuse_snapshots()
    lifted = Seat.SOUTH if players == "classic" else None
    for _ in range(80):
        kind, seen = rng.choice(CLICKS), game.snapshot()
        place = rng.randint(0, seen["timeline"]["length"])
        if kind == "click" and seen["curtain"] is not None:
            lifted = seen["curtain"]
        if kind == "click" and (seen["your_turn"] or seen["curtain"] is not None):
            game.click()
        else:
            left = [branch["id"] for branch in seen["timeline"]["branches"]] or [0]
            game.send(kind.replace("click", "step"), cursor=place, move=place, branch=left[-1])

        seen = game.snapshot()
        shown = game.match.at(seen["timeline"]["cursor"])
        for seat in Seat:
            hand = seen["seats"][seat]["hand"]
            assert hand is None or (seat == lifted and set(hand) == set(shown.view(seat).hand))
        is_live = seen["timeline"]["cursor"] > live_cursors(game.match)[0]
        if is_live:
            assert seen["thought"] is None
            assert not seen["focus"]["open"] or seen["focus"]["seat"] == lifted
        assert all(notice["detail"] is None for notice in seen["notices"])
        for choice in game.line.computer_moves[-2:]:
            assert choice.decision.move == game.match.moves[choice.index]
