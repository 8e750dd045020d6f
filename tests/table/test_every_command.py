"""One table, driven at random by a cell, the host's browser, two guests and a watcher."""

import json
import os
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from hearts_widget import Match, Seat
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.table import pacer
from hearts_widget.table.dispatch import PERMITS
from hearts_widget.table.errors import REFUSALS
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import (
    BY_MESSAGE_TYPE,
    Advance,
    Claim,
    PassCards,
    PlayCard,
    SetNote,
    TakeBack,
    Undo,
)

RUNS = 60 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 4
STEPS = 600
PLAYERS = ["human", "guest", "classic", "random"]
COACHING = {"progress", "show", "practice", "idea", "mark"}
NEED_A_SERVER = {"invite", "revoke", "links", "room"}
KINDS = [kind for kind in BY_MESSAGE_TYPE if kind not in (*NEED_A_SERVER, "practice")]
RARE = ["new_match", "resign", "continue", "leave", "keep_study", "seat"]


class Run:
    def __init__(self, table, home, seed, autosave=True):
        self.rng, self.folder, self.autosave = random.Random(seed), home / "matches", autosave
        self.game = table(target=self.rng.choice([1, 20]), adviser="classic", autosave=autosave)
        self.game.new_match(seed=seed)
        self.game.set_options(guest_hints=True, guest_undo=True)
        self.guests, self.matches, self.finished = {}, [], {}
        self.seeds = iter(range(1000 * seed + 1000, 10**9))
        self.given, self.kinds, self.checked = set(), [], None
        self.has_finished = False

    def move(self):
        """Whoever can make the next move does, so that matches get finished."""
        game = self.game
        if self.rng.random() < 0.1:
            game.send("look", cursor=None)
            game.send("branch", branch=0, confirmed=True)
            game.send("play_on")
        for each in self.rng.sample([game, *self.guests.values()], 1 + len(self.guests)):
            seen = each.snapshot()
            if seen["curtain"] is not None or seen["computer_to_move"]:
                each.click()
            elif seen["can_claim"]:
                each.send("claim", confirmed=True)
            elif seen["your_turn"]:
                cards = self.rng.sample(seen["legal"], 3 if seen["phase"] == "passing" else 1)
                each.send("pass" if len(cards) == 3 else "play", cards=cards, card=cards[0])
        game._dispatcher.apply(Actor(Role.PACER), Advance())

    def message(self):
        rng, game = self.rng, self.game
        self.kinds = self.kinds or rng.sample(KINDS, len(KINDS))
        kind = self.kinds.pop()
        if kind in RARE and kind in self.given and rng.random() < 0.6:
            return None
        sender = rng.choice([game, game, game, *self.guests.values()])
        place = rng.randint(0, game.line.length)
        options = [{"paused": False}, {"reveal": rng.random() < 0.2}, {"speed": 2}, {"target": 1}]
        options.append({"autoplay": rng.random() < 0.5})
        fields = {
            **dict.fromkeys(("cursor", "move"), place),
            "retry": rng.choice([None, place]),
            "card": rng.choice(game.view.hand or ["2C"]),
            "cards": list(game.view.hand[:3]),
            "branch": rng.choice([0, *(each["id"] for each in game["timeline"]["branches"])]),
            "player": rng.choice(PLAYERS[2:] if kind == "redecide" else PLAYERS),
            "options": rng.choice(options),
            "name": rng.choice(["One", "Two"]),
            "notice": 1,
            "text": f"Note {next(self.seeds)}.",
            "number": 1,
            "is_playing": rng.random() < 0.3,
            "seed": next(self.seeds),
            "confirmed": rng.random() < 0.8,
            **({"seat": rng.randrange(4)} if sender is game else {}),
            **({"branch": ""} if kind == "inspect" else {}),
        }
        self.given.add(kind)
        receipt = sender.send(kind, **fields)
        assert "answer" not in receipt or sender is game
        return kind if kind != "keep_study" or fields["confirmed"] else None

    def cell(self):
        rng, game = self.rng, self.game
        self.matches.append(game.match)
        known = rng.choice(self.matches)
        calls = {
            "undo": game.undo,
            "step": game.step,
            "think": game.think,
            "claim": game.claim,
            "hint": game.hint,
            "fast_forward": game.fast_forward,
            "play": lambda: game.play(rng.choice(game.view.legal or ["2C"])),
            "assign": lambda: setattr(game, "match", known),
            "earlier": lambda: setattr(game, "match", known.at(max(0, known.move_count - 5))),
            "autosave": lambda: [game.set_options(autosave=on) for on in (False, self.autosave)],
            "seats": lambda: game.set_options(players=self.usual_players()),
            "note": lambda: game.note(rng.choice(["", f"Note {next(self.seeds)}."])),
            "watch": lambda: game.watch_from(rng.randrange(4)),
        }
        name = rng.choice(list(calls))
        with suppress(*REFUSALS):
            calls[name]()
        return name

    def usual_players(self):
        return ["human", *("guest" if seat in self.guests else "classic" for seat in (1, 2, 3))]

    def check_sight(self):
        state = self.game.state
        for seat, guest in self.guests.items():
            own = seat if not guest.link.end_reason and seat not in state.options.humans else None
            assert_hides(guest.snapshot(), self.game.record, own)
            assert "Note " not in json.dumps(guest.snapshot())
        if not state.options.reveal:
            is_watched = not state.options.people and not state.links.by_seat
            own = state.seat if state.screen.is_lifted or is_watched else None
            assert own is None or own in state.options.humans or is_watched
            if not state.line.is_deal_over(state.shown_match.move_count - 1):
                assert_hides(self.game.snapshot() | {"timeline": None}, state.shown_match, own)

    def check_files(self, command):
        record = self.game.record
        now = {path: path.read_bytes() for path in self.folder.glob("*")}
        if self.checked == (now, record):
            return
        self.checked = now, record
        seeds = Counter(json.loads(data)["setup"]["seed"] for data in now.values())
        for path, (data, match) in list(self.finished.items()):
            if now[path] != data and Match.load(path) != match:
                is_reopened = command == "undo" and match.resigned is not None
                assert is_reopened or command == "keep_study", command
                del self.finished[path]
        file = self.game.state.saves.casual
        assert file or not record.is_over
        if file:
            assert Match.load(file.path) == record
            assert seeds[record.seed] == 1 or self.is_replayed(record)
            if record.is_over:
                self.finished[file.path], self.has_finished = (now[file.path], record), True
        assert len({match for _, match in self.finished.values()}) == len(self.finished)
        if record.is_over:
            assert self.game.statistics().played <= len(self.finished)

    def is_replayed(self, record):
        """A match dealt again from before its first move is another match."""
        return any(each.seed == record.seed and each.move_count <= 5 for each in self.matches)


def assert_hides(snapshot, match, own):
    hidden = {card for seat in Seat if seat is not own for card in match.deal.held[seat]}
    hidden -= set(match.view(own).passed) if own else set()
    text = json.dumps(
        snapshot | dict.fromkeys(["previous_deal", "sheet", "timeline", "game", "game_options"])
    )
    assert not hidden & set(re.findall(r'"(\w\w)"', text))


@pytest.mark.parametrize("seed", range(RUNS))
def test_nothing_is_leaked_lost_or_counted_twice(table, invited, home, monkeypatch, seed):
    monkeypatch.setattr(pacer, "seconds_to_show", lambda match: 10**6)
    run = Run(table, home, seed)
    seats = [[Seat.WEST, None], [Seat.WEST, Seat.EAST, None], [None], []][seed % 4]
    with invited(run.game, *seats) as guests:
        run.guests = dict(zip(seats, guests, strict=True))
        run.game.reuse_snapshots(*guests)
        for step in range(3 * STEPS):
            if step >= STEPS and run.has_finished:
                break
            action = run.rng.choices([run.move, run.message, run.cell], [12, 7, 1])[0]
            run.check_files(action())
            run.check_sight()
            assert all(notice["detail"] is None for notice in run.game["notices"])
    assert run.has_finished and run.given == set(KINDS)


def steps_of(match):
    return tuple(zip(match.movers, map(str, match.moves), strict=True))


class RunWithRestarts(Run):
    """Keeps its own list of the people's moves, each as the set-up and all the moves up to it."""

    def __init__(self, table, *arguments):
        super().__init__(table, *arguments)
        self.new_table, self.made, self.restarts = table, set(), 0
        self.notes = {}
        self.watch()

    def watch(self):
        game, apply = self.game, self.game._dispatcher.apply

        def apply_and_note(actor, command):
            is_guest = actor.role is Role.GUEST
            before = game.record if is_guest else game.match
            try:
                answer = apply(actor, command)
                if isinstance(command, SetNote):
                    move = command.move
                    at = game.match.at(game.state.shown_match.move_count if move is None else move)
                    self.notes[at] = command.text
                return answer
            finally:
                after = game.record if is_guest else game.match
                if isinstance(command, PlayCard | PassCards | Claim) and after != before:
                    self.made.add((after.setup, steps_of(after)))
                if isinstance(command, Undo | TakeBack) and after != before:
                    self.take_back(before, after)

        game._dispatcher.apply = apply_and_note

    def visit(self):
        """Open a past match, and do anything there."""
        game, files = self.game, sorted(self.folder.glob("*.json"))
        if not files:
            return
        record, statistics = game.record, game.statistics()
        game.send("open_past", name=self.rng.choice(files).name)
        for _ in range(12):
            if game.state.visit is None:
                return
            assert game.statistics().by_game == statistics.by_game
            self.rng.choices([self.move, self.message, self.cell], [6, 7, 2])[0]()
        if game.state.visit:
            game.send("leave_past")
            assert game.record == record

    def take_back(self, before, after):
        """Forget the moves that were undone, and keep those before them."""
        old, new = steps_of(before), steps_of(after)
        on_line = {key for key in self.made if key == (before.setup, old[: len(key[1])])}
        self.made -= {key for key in on_line if len(key[1]) > len(new)}

    def restart(self):
        """Drop the table with no warning, and open another as a person would."""
        old, options = self.game, {"adviser": "classic", "autosave": self.autosave}
        for guest in self.guests.values():
            guest.link.close()
        files = sorted(self.folder.glob("*.json"))
        tables = [load_saved(file).table for file in files]
        for position, text in self.notes.items():
            assert any(text in table.notes.get(position, "") for table in tables)
        kept = [line.match for table in tables for line in table.every_line]
        kept = [(match.setup, steps_of(match)) for match in kept]
        for setup, steps in self.made:
            assert any(setup == other and line[: len(steps)] == steps for other, line in kept)
        if self.autosave is True and not old.options.people:
            options["players"] = ["classic"] * 4
        game = self.game = self.new_table(**options)
        if game["resumable"]:
            game.send("continue", confirmed=True)
        else:
            assert self.autosave is not True or not self.can_continue(old)
        if self.autosave is not True or self.can_continue(old):
            self.restarts += 1
            # A new table's computers move at once if a person is waiting for them.
            assert steps_of(game.match)[: old.match.move_count] == steps_of(old.match)
            assert game.match.setup == old.match.setup and game.match.resigned is old.match.resigned
            assert lines_of(old) <= {
                steps[:n] for steps in lines_of(game) for n in range(len(steps) + 1)
            }
            assert game.state.notes_of_match == old.state.notes_of_match
            assert game["study"] is None or game.record == old.record
        elif not game.state.saves.casual:
            game.new_match(seed=next(self.seeds))
        game.set_options(guest_hints=True, guest_undo=True)
        self.watch()

    def can_continue(self, game):
        is_over = game.record.is_over and game.match.is_over
        return game.state.saves.casual and game.match.move_count and not is_over


def lines_of(game):
    history = game.state.history
    left = (each.line for each in history.abandoned if not each.is_taken_back)
    lines = (history.record, history.line, *left)
    return {steps_of(line.match) for line in lines if line.match.setup == game.match.setup}


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("seed", range(RUNS // 2))
def test_a_restart_at_any_point_loses_no_note_and_no_move_that_was_not_taken_back(
    table, invited, home, monkeypatch, seed, is_named
):
    monkeypatch.setattr(pacer, "seconds_to_show", lambda line: 10**6)
    run = RunWithRestarts(table, home, seed, not is_named or home / "matches" / "week 1.json")
    for _ in range(12):
        seats = [Seat.WEST] * (seed % 2)
        with invited(run.game, *seats) as guests:
            run.guests = dict(zip(seats, guests, strict=True))
            run.game.reuse_snapshots(*guests)
            for _ in range(run.rng.randrange(1, 80)):
                run.rng.choices([run.move, run.message, run.cell, run.visit], [24, 14, 2, 1])[0]()
                assert all(notice["detail"] is None for notice in run.game["notices"])
            run.restart()
    assert run.made and run.notes and run.restarts and run.given == set(KINDS)


def test_every_command_that_a_browser_can_send_has_a_permit():
    unpermitted = {name for name, kind in BY_MESSAGE_TYPE.items() if kind not in PERMITS}
    questions = {"enter", "account_name", "inspect", "review", "statistics", "values"}
    assert unpermitted == {*questions, "past_matches", *NEED_A_SERVER, *COACHING}
