"""Answers each press in the Enter a game panel. What is being entered is no part of the State."""

import threading
from dataclasses import replace

from hearts_widget.core import Card, labels
from hearts_widget.core.checks import one_of
from hearts_widget.core.match import start
from hearts_widget.core.records.building import build_match
from hearts_widget.core.records.facts import DealFacts, GameFacts
from hearts_widget.core.records.reading import read_text
from hearts_widget.core.records.writing import facts_of, write_game
from hearts_widget.storage.drafts import read_drafts, write_drafts
from hearts_widget.table.dispatch import Dispatcher
from hearts_widget.table.editor.deal_entry import DealEntry
from hearts_widget.table.editor.deal_view import describe_entry
from hearts_widget.table.editor.position_entry import PositionEntry
from hearts_widget.table.people.actors import Actor, Role
from hearts_widget.table.protocol.commands import AskEditor, ShowEntered
from hearts_widget.table.protocol.editor import EditorMode, EditorView, Shown
from hearts_widget.table.visit import end_visit

_MODES: tuple[EditorMode, ...] = ("deal", "position")
_ACTS = ("open", "mode", "card", "choose", "undo", "clear", "finish", "read")


class Editor:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._table = dispatcher, dispatcher.table
        self._lock = threading.Lock()
        self._mode: EditorMode = "deal"
        self._deal, self._position = self._blank_deal(), self._blank_position()
        self._cleared: DealEntry | None = None
        """The game that Clear has just taken away, which Undo brings back."""
        self._offered: DealEntry | None = None
        """The table's game as the editor opened on it. It is no draft until it is changed."""
        self._filled_in: list[Card] = []
        self._stored: dict[str, str] | None = None

    def answer(self, request: AskEditor) -> EditorView:
        with self._lock:
            remark, shown, is_refusal = None, None, False
            try:
                act = one_of(request.act, "The editor’s act", _ACTS)
                if act in ("finish", "read"):
                    shown = self._show(request.value if act == "read" else None)
                else:
                    remark = self._press(act, request.value)
            except ValueError as error:
                remark, is_refusal = str(error), True
            remark = self._store() or remark
            view = describe_entry(self._deal) if self._mode == "deal" else self._position.describe()
            view["can_undo"] |= self._mode == "deal" and self._cleared is not None
            view["remark"], view["is_refusal"] = remark or view["remark"], is_refusal
            view["shown"] = shown
            return view

    def _press(self, act: str, value: str) -> str | None:
        """Do what was pressed, and return anything that should be said of it."""
        if act == "open":
            self._open()
        elif act == "mode":
            self._mode = one_of(value, "The mode", _MODES)
        elif self._mode == "deal":
            return self._press_for_deal(act, value)
        elif act == "clear":
            self._position = replace(self._blank_position(), before=self._position)
        elif act == "undo":
            self._position = self._position.undone()
        else:
            position = self._position
            self._position = position.tap(Card(value)) if act == "card" else position.choose(value)
        return None

    def _press_for_deal(self, act: str, value: str) -> str | None:
        entry = self._deal
        if act == "card" and Card(value) in self._filled_in:
            return f"{Card(value).label} is in already, since no other card was possible."
        if act == "clear":
            self._deal, self._cleared = (
                self._blank_deal(),
                self._cleared if entry.is_empty else entry,
            )
        elif act == "undo":
            self._deal = self._cleared if entry.is_empty and self._cleared else entry.undone()
            self._cleared = self._cleared if self._deal.is_empty else None
        else:
            pressed = entry.tap(Card(value)) if act == "card" else entry.choose(value)
            self._deal = pressed.settled()
            self._filled_in = [card for card, _ in self._deal.deal.plays[len(pressed.deal.plays) :]]
            cards = self._filled_in
            return f"Filled in: {labels(cards)}, as nothing else was possible." if cards else None
        self._filled_in = []
        return "Cleared. Undo brings it back." if act == "clear" else None

    def _open(self) -> None:
        """Take up the drafts of an earlier kernel. With none, go on with the game on the table."""
        if self._stored is None:
            self._stored = {}
            stored = read_drafts() if self._table.state.uses_data_folder else {}
            if text := stored.get("deal"):
                entry = DealEntry.resumed(read_text(text))
                describe_entry(entry)  # raises if the file has been spoilt
                self._deal = entry
            if text := stored.get("position"):
                game = read_text(text)
                self._position = PositionEntry(game, game.seat)
                self._mode = "position" if self._deal.is_empty else "deal"
        match = self._table.state.match
        if self._position.is_empty:
            self._position = self._blank_position()
        if self._deal.is_empty or self._deal is self._offered:
            self._deal = self._offered = self._blank_deal()
            if match.is_entered and not match.setup.start.is_position:
                self._deal = self._offered = DealEntry.resumed(replace(facts_of(match), seed=None))

    def _show(self, text: str | None) -> Shown:
        """Put the draft, or else this text, on the table. Returns what the browser should open."""
        if text is None and self._mode == "position":
            self._dispatcher.apply(Actor(Role.HOST), ShowEntered(self._position.match()))
            return "table"
        entry, rules = self._deal, self._own_game().rules
        match = entry.match if text is None else build_match(read_text(text, rules), start)
        self._dispatcher.apply(Actor(Role.HOST), ShowEntered(match))
        entered = match.setup.entered
        assert entered is not None
        # A deal that is still being tapped in stays here, so that it can go on after a restart.
        is_replaced = any(set(entry.hand) <= set(deal.hands[entry.seat]) for deal in match.deals)
        if entry.step == "over" if text is None else is_replaced:
            self._deal = self._blank_deal()
        is_stopped_in_a_deal = len(match.deals) == len(entered.deals)
        return "hint" if is_stopped_in_a_deal and entered.seat in match.waiting else "review"

    def _store(self) -> str | None:
        """Keep the drafts in the data folder, and return a warning if that fails."""
        entries: dict[str, DealEntry | PositionEntry] = {
            "deal": self._deal,
            "position": self._position,
        }
        texts = {
            mode: write_game(each.game)
            for mode, each in entries.items()
            if not (each.is_empty or each is self._offered)
        }
        if self._stored in (None, texts) or not self._table.state.uses_data_folder:
            return None
        try:
            write_drafts(texts)
        except OSError as error:
            return f"This is not being saved: {error.strerror or error}."
        self._stored = texts
        return None

    def _own_game(self) -> GameFacts:
        """The person's own seat and rules, whatever past or entered game is being shown."""
        state = end_visit(self._table.state)
        seat = state.own_seat if state.match.is_entered else None
        return GameFacts(seat or state.seat, state.options.rules, deals=[DealFacts()])

    def _blank_deal(self) -> DealEntry:
        return DealEntry(self._own_game())

    def _blank_position(self) -> PositionEntry:
        return PositionEntry.blank(self._table.state.seat, self._own_game().rules)
