"""`HeartsWidget`: a Session as a Jupyter widget."""

from collections.abc import Mapping, Sequence
from copy import copy
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import traitlets

from hearts_widget.core import CardsLike, Match, Rules, Seat, View
from hearts_widget.core.checks import path_text
from hearts_widget.core.rules import RULE_OPTIONS
from hearts_widget.core.saves.files import StrPath, read_document
from hearts_widget.core.seat import SeatLike
from hearts_widget.drawing.bundles import bundle
from hearts_widget.drawing.picture import Scene
from hearts_widget.export.replay import Replay, export_html, replay, scene_of
from hearts_widget.guests import Audience, Invitation, InvitationManager
from hearts_widget.guests.audience.room import Room
from hearts_widget.guests.audience.table_room import TableRoom
from hearts_widget.guests.audience.voting import Voting
from hearts_widget.players import Decision
from hearts_widget.players.seating import PlayerLike, PlayersLike
from hearts_widget.storage.autosave_format import load_saved
from hearts_widget.storage.past_matches import PastMatches
from hearts_widget.storage.save_file import retry_failed_writes
from hearts_widget.storage.statistics import Statistics
from hearts_widget.table import Session
from hearts_widget.table.options import OPTIONS, Autosave, check_option_names
from hearts_widget.table.panes.past_matches import list_past_matches
from hearts_widget.widget.json_widget import from_the_browser
from hearts_widget.widget.saved_picture import (
    CAPTION,
    SAVED_CAPTION,
    WidgetWithPicture,
    output_is_capturing,
)

T = TypeVar("T")


if TYPE_CHECKING:
    _Trait = traitlets.TraitType[T, T]
else:

    class _Trait(traitlets.TraitType):
        """Colab's traitlets is older than subscripts on a TraitType."""

        def __class_getitem__(cls, _kind):
            return cls


class _SessionTrait(_Trait[T]):
    """A trait that keeps no copy: it reads and writes the session, which does the checking."""

    def get(self, obj: Any, cls: Any = None) -> T:
        session = obj._session
        value: T = session.match if self.name == "match" else session.options[self.name]
        # A list changed in place would get round the checks and the observers.
        return copy(value) if isinstance(value, list) else value

    def set(self, obj: Any, value: T) -> None:
        if self.name == "match":
            obj._session.match = value
        else:
            obj._session.set_options(**{str(self.name): value})


class HeartsWidget(WidgetWithPicture):
    """A Hearts table. Show it as a cell's result, and play by clicking or from other cells.

    With neither `match` nor `seed` the table is casual: it saves every move, and starts from the
    options last set in its Options panel. With either it is a lesson table, which reads and writes
    nothing. An option left as None comes from `match`, from what is remembered, or from its
    default. Every option of `Rules` is taken too. `match` and each option are traits, for
    `observe` and `link`.
    """

    _esm = bundle("widget.js")
    _snapshot = traitlets.Dict().tag(sync=True)

    match = _SessionTrait[Match](help="The match so far. Assign an earlier one to branch from it.")
    players = _SessionTrait[PlayersLike](
        help="Four players, South first, or one to face three of it."
    )
    names = _SessionTrait[Sequence[str]](help="Four names, South first.")
    adviser = _SessionTrait[PlayerLike](help="The player that gives hints.")
    rules = _SessionTrait[Any](help="The Rules chosen. Assign a Rules, or a named game's name.")
    locals().update(
        {name: _SessionTrait[Any](help=rule.label) for name, rule in RULE_OPTIONS.items()}
    )
    paused = _SessionTrait[bool](help="Whether the computers wait for step().")
    reveal = _SessionTrait[bool](help="Whether every hand is face up.")
    coach = _SessionTrait[bool](
        help="Whether to be told of a mistake, with the chance to take it back."
    )
    idea_first = _SessionTrait[bool](
        help="Whether Hint gives the idea, and the card on a second press."
    )
    speed = _SessionTrait[float](help="How fast the cards move, from 0.25 to 8.")
    sounds = _SessionTrait[bool](help="Whether the table makes sounds.")
    autoplay = _SessionTrait[bool](help="Whether your only legal card is played for you.")
    four_colours = _SessionTrait[bool](help="Whether each suit has a colour of its own.")
    hand_order = _SessionTrait[str](help='"suit", "suit, high first" or "rank".')
    guest_hints = _SessionTrait[bool](help="Whether guests may ask for hints.")
    guest_undo = _SessionTrait[bool](help="Whether guests may take back their moves.")
    autosave = _SessionTrait[Autosave](
        help="True for the data folder, False for nowhere, or a path."
    )

    def __init__(
        self,
        match: Match | None = None,
        *,
        seed: int | None = None,
        players: PlayersLike | None = None,
        names: Sequence[str] | None = None,
        adviser: PlayerLike | None = None,
        rules: Rules | str | None = None,
        target: int | None = None,
        passing: bool | None = None,
        moon: str | None = None,
        jack_of_diamonds: bool | None = None,
        queen_breaks_hearts: bool | None = None,
        points_on_first_trick: bool | None = None,
        card_points: Mapping[str, int] | str | None = None,
        no_trick_bonus: int | None = None,
        paused: bool | None = None,
        reveal: bool | None = None,
        coach: bool | None = None,
        idea_first: bool | None = None,
        speed: float | None = None,
        sounds: bool | None = None,
        autoplay: bool | None = None,
        four_colours: bool | None = None,
        hand_order: str | None = None,
        guest_hints: bool | None = None,
        guest_undo: bool | None = None,
        autosave: Autosave | None = None,
        **more: Any,
    ) -> None:
        options = {name: value for name, value in locals().items() if name in OPTIONS}
        widget_options = {name: more.pop(name) for name in ("layout", "tooltip") if name in more}
        self._session = Session(match, seed=seed, **options, **more)
        self._invitations = InvitationManager(self._session)
        self._table_room = TableRoom(self._session)
        self._announced = {name: getattr(self, name) for name in ("match", *OPTIONS)}
        super().__init__(_snapshot=self._session.snapshot(), **widget_options)
        self._session.listen(self._announce_changes)
        self.on_msg(self._receive)

    @property
    def seat(self) -> Seat:
        """The seat at the bottom, South if nobody is "human". In hot seat, the next to move."""
        return self._session.seat

    @property
    def view(self) -> View:
        """What that seat knows."""
        return self._session.view

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The computers' decisions on the current line, oldest first."""
        return self._session.decisions

    def pass_cards(self, cards: CardsLike, seat: SeatLike | None = None) -> None:
        """Pass three cards. The computers then reply, unless the table is paused."""
        self._session.pass_cards(cards, seat)

    def play(self, card: CardsLike, seat: SeatLike | None = None) -> None:
        """Play a card. The computers then reply, unless the table is paused."""
        self._session.play(card, seat)

    def hint(self, seat: SeatLike | None = None) -> Decision:
        """What the adviser would do in your seat. It lights the cards, and plays nothing."""
        return self._session.hint(seat)

    def claim(self, seat: SeatLike | None = None) -> None:
        """Take the remaining tricks, when it is your lead and no card out can beat any of yours."""
        self._session.claim(seat)

    def think(self) -> Decision:
        """Pause, and show the next computer's Decision. `step` then makes that very move."""
        return self._session.think()

    def step(self) -> Decision:
        """Make exactly one computer move."""
        return self._session.step()

    def undo(self) -> None:
        """Go back to before your last move, or by one move when paused."""
        self._session.undo()

    def fast_forward(self) -> None:
        """Play out the deal, once no card that is left can change its points."""
        self._session.fast_forward()

    def resign(self, seat: SeatLike | None = None) -> None:
        """End the match and lose it."""
        self._session.resign(seat)

    def new_match(self, seed: int | None = None) -> None:
        """Start again, under any rule options that were waiting for the next match."""
        self._session.new_match(seed)

    def continue_match(self) -> None:
        """Pick up the unfinished match that the table offers, as its Continue button does."""
        self._session.continue_match()

    def note(self, text: str | None, move: int | None = None) -> None:
        """Put a note on the move that the table shows, in place of any other. "" deletes it.

        `move` names another move of the current line, as `match.at` does: 1 is the first, 0 the
        start, and -1 the last but one. Every line that shares the move has the note.
        """
        self._session.note(text, move)

    @property
    def notes(self) -> dict[int, str]:
        """The current line's notes. Note `n` is shown with the position `match.at(n)`."""
        return self._session.notes

    def save(self, path: StrPath) -> None:
        """Write the match, all its lines, the notes and who sat where, for `HeartsWidget.load`."""
        self._session.save(path)

    @classmethod
    def load(cls, path: StrPath, **options: Any) -> "HeartsWidget":
        """A lesson table with all that a save or an autosave holds. It takes the usual options.

        The file is only read, unless it is given as `autosave=` too.
        """
        path = path_text(path, "path", 'a file, such as "study.json"')
        saved: Any = load_saved(Path(path), read_document(path))
        return cls(saved, **options)

    def statistics(self) -> Statistics:
        """Your record over the saved casual matches."""
        return self._session.statistics()

    def past_matches(self) -> PastMatches:
        """The saved casual matches, the latest first. Each has its `match` and its `path`."""
        return list_past_matches(self._session.state)

    def export_html(
        self,
        path: StrPath,
        *,
        reveal: bool | None = None,
        inspector: bool = False,
        live: bool = False,
        runtime: StrPath | None = None,
    ) -> Path:
        """Write one file that replays the match offline. `reveal` opens an unfinished deal too.

        With `live`, it is the table itself, run by Pyodide from `runtime`.
        """
        return export_html(
            self._session, path, reveal=reveal, inspector=inspector, live=live, runtime=runtime
        )

    def replay(self, *, reveal: bool | None = None, inspector: bool = False) -> Replay:
        """The same replay as a cell's result, which works on a built page too."""
        return replay(self._session, reveal=reveal, inspector=inspector)

    def invite(
        self,
        seat: SeatLike | None,
        *,
        address: str | None = None,
        port: int | None = None,
        public_url: str | None = None,
    ) -> Invitation:
        """Make a seat a guest's, and give its link. None gives a link that only watches.

        Links work on this computer alone, unless `address` or `public_url` says otherwise.
        """
        return self._invitations.invite(seat, address=address, port=port, public_url=public_url)

    @property
    def audience(self) -> Audience | None:
        """The audience that was last asked at this table, even if its button made it."""
        room = self._table_room.room
        return Audience._of(room) if room else None

    def close(self) -> None:
        """End the table's links, and take it off the page."""
        if hasattr(self, "_table_room"):  # __del__ calls this even if __init__ has raised
            self._table_room.close()
            self._invitations.close()
            retry_failed_writes()
        super().close()

    def __setattr__(self, name: str, value: Any) -> None:
        """Refuse a misspelt option, since `game.revael = True` would silently do nothing."""
        is_new = not name.startswith("_") and not hasattr(type(self), name)
        if is_new and get_close_matches(name, OPTIONS, cutoff=0.8):
            check_option_names([name])
        super().__setattr__(name, value)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """State flows one way. A browser that writes the snapshot gets the true one back."""
        self.send_state("_snapshot")

    def __repr__(self) -> str:
        return f"<HeartsWidget: {self.match}>"

    def _ask_room(self, room: Room) -> Voting:
        return self._table_room.ask(room)

    def _scene(self) -> Scene:
        return scene_of(self._session.state)

    def _caption(self) -> str:
        state = self._session.state
        return SAVED_CAPTION if state.is_casual and state.options.autosave is True else CAPTION

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        message = from_the_browser(message)
        self.send(self._session.handle(message, prints_show_elsewhere=output_is_capturing))

    def _announce_changes(self) -> None:
        """Tell the browser, then the observers. One observer's error does not keep out the rest."""
        self._snapshot = dict(self._session.snapshot())
        errors = []
        for name, old in self._announced.items():
            new = self._announced[name] = getattr(self, name)
            if new is not old and new != old:
                change = traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change")
                try:
                    self.notify_change(change)
                except Exception as error:
                    errors.append(error)
        if errors:
            raise errors[0]
