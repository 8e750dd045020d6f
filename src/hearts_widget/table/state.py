"""A table's state, and the few ways in which its position changes. Nothing here waits."""

import threading
from collections.abc import Sequence

from hearts_widget.core import SEATS, Match, Seat
from hearts_widget.table.announcer import Announcer
from hearts_widget.table.branches import Branches
from hearts_widget.table.chair import Chair
from hearts_widget.table.coaching import Coaching
from hearts_widget.table.company import Company
from hearts_widget.table.line import Line
from hearts_widget.table.notices import Notices
from hearts_widget.table.opening import Opening
from hearts_widget.table.options import RULE_OPTIONS
from hearts_widget.table.statistics import Statistics
from hearts_widget.table.storage import Storage
from hearts_widget.table.vantage import Vantage


class Table:
    """Hold `lock` to change anything, or to read more than one thing."""

    def __init__(self, opening: Opening, notices: Notices) -> None:
        self.lock = threading.RLock()
        self.announcer = Announcer()
        self.has_news = threading.Event()
        """Set by every change, for a thread that waits on the table."""
        self.notices = notices
        self.storage = Storage(notices)
        self.is_casual = opening.is_casual
        self.options = opening.options
        self.chosen_rules = (opening.given | opening.remembered) & set(RULE_OPTIONS)
        self.is_paused_by_failure = False
        self.line = Line(opening.match)
        self.branches = Branches()
        self.live = Vantage(opening.match)
        """The end of the line: where cells and guests are."""
        self.host = Vantage(opening.match)
        """The cursor: where the host's browser is."""
        self.chair = Chair()
        self.company = Company()
        self.coaching: Coaching | None = None
        self.statistics: Statistics | None = None

    @property
    def match(self) -> Match:
        return self.line.match

    @property
    def shown(self) -> Match:
        return self.host.match

    @property
    def cursor(self) -> int:
        return self.shown.move_count

    @property
    def is_looking_back(self) -> bool:
        return self.cursor < self.line.length

    @property
    def seat(self) -> Seat:
        """The seat at the bottom of the host's table."""
        return self.chair.seat

    @property
    def shows_hand(self) -> bool:
        """Whether that seat's hand is the host's to see. A table of computers shows South's."""
        if self.options.reveal or self.chair.is_lifted:
            return True
        return not self.options.people and not self.company.seats

    @property
    def names(self) -> tuple[str, ...]:
        """As shown, with the names that guests have given."""
        options, given = self.options, self.company.names
        return tuple(
            name if seat in options.humans else given.get(seat, name)
            for seat, name in zip(SEATS, options.shown_names, strict=True)
        )

    @property
    def remembers(self) -> bool:
        """Whether the table may use the remembered options and the statistics."""
        return self.is_casual and self.options.autosave is not False

    @property
    def is_being_coached(self) -> bool:
        """Whether the coach is busy with a move by the person at the screen."""
        return bool(self.coaching and self.coaching.view.seat is self.seat and self.shows_hand)

    @property
    def browser_paces(self) -> bool:
        """Whether it is for the host's browser to ask for the computers' moves just now."""
        return not (self.is_looking_back or self.is_being_coached or self.company.links)

    def waits_for_computer(self, match: Match) -> bool:
        """Computers pass after the people do, so that until then the rules can still change."""
        return not match.is_over and not any(seat in self.options.people for seat in match.waiting)

    def extend(self, line: Line) -> None:
        """Go on from the end of the line. A cursor that is looking back stays where it is."""
        is_followed = not self.is_looking_back
        self._take(line, jump=False)
        self.branches.forget_within(line)
        if is_followed:
            self.point_at(line.match)
        self.save_and_announce()

    def switch(self, line: Line, *, jump: bool = True, coaching: Coaching | None = None) -> None:
        """Change to another line. `jump` is off if the host's table can play on to its end."""
        self.coaching = coaching
        self.branches.switch(self.line, line)
        self._take(line, jump=True)
        self.point_at(line.match, jump=jump)
        self.save_and_announce()

    def point_at(self, match: Match, *, jump: bool = False) -> None:
        """Move the cursor to a match on the line, and call whoever is to move there."""
        if len(match.deals) != len(self.shown.deals) or match.setup != self.shown.setup:
            self.chair.is_lifted = False  # everyone gathers round between deals
        self.host.show(match, jump=jump)
        self.call_next_person()

    def call_next_person(self, among: Sequence[Seat] | None = None) -> None:
        """Nobody is called away while the coach is talking to the person at the screen."""
        seat, waiting = self.seat, self.shown.waiting if among is None else among
        if self.is_being_coached:
            waiting = ()
        self.chair.settle(self.options.humans, waiting, reveal=self.options.reveal)
        if self.seat is not seat:
            self.host.outdate()

    def save_and_announce(self) -> None:
        self.storage.save(self.match, self.options)
        self.announce()

    def announce(self) -> None:
        """Guests hear first, since the host's observers may raise."""
        self.has_news.set()
        for link in list(self.company.links):
            link.tell()
        self.announcer.tell()

    def _take(self, line: Line, *, jump: bool) -> None:
        self.line = line
        self.live.show(line.match, jump=jump)
        self.statistics = None
