"""Finds why one move does worse than another, in the deals that were played out after both."""

from itertools import chain

import numpy as np

from hearts_widget.core import SEATS, Card, Seat, View
from hearts_widget.players.estimates import estimate
from hearts_widget.players.expert.bits import Ints
from hearts_widget.players.expert.costly_cards import (
    AGAINST_THE_TABLE_A_POINT,
    CostlyCards,
    FoundCause,
)
from hearts_widget.players.expert.played_tricks import PlayedTricks, first_trick
from hearts_widget.players.expert.working import Trial
from hearts_widget.players.ideas.findings import Cause, CauseKind
from hearts_widget.players.ideas.words import HARDLY_EVER

# The first cause that accounts for half of a gap is named. Failing that, so is the largest, if it
# accounts for the least share.
SHARE_TO_SETTLE_IT, LEAST_SHARE_OF_THE_GAP = 0.5, 0.3
# A cause's own card or seat must differ clearly. Its share of the gap need only be likely.
STDERRS_FOR_A_SHARE = 1.5
# A card is said to lose a moon if it does so in this share of the moons lost.
LEAST_SHARE_OF_LOST_MOONS = 0.35


class CauseFinder:
    """Compares two moves that were tried in the same deals."""

    def __init__(self, view: View, better: Trial, worse: Trial) -> None:
        self._view, self._trials = view, (better, worse)
        shared = min(len(better.lines), len(worse.lines))
        self._better, self._worse = (PlayedTricks(view, each, shared) for each in (better, worse))
        self._gaps = worse.points[: len(self._worse)] - better.points[: len(self._worse)]

    def find(self, gap: float) -> FoundCause | None:
        """Return what accounts for `gap`, in points against the table, if anything stands out."""
        better, worse = self._trials
        cards = CostlyCards(self._view, (better.move, worse.move), self._better, self._worse)

        def is_likely(found: FoundCause) -> bool:
            worth, error = found.worth
            return worth > max(STDERRS_FOR_A_SHARE * error, LEAST_SHARE_OF_THE_GAP * gap)

        rules = self._view.rules
        causes = chain(
            map(self._moon, SEATS),
            map(self._bonus_card, rules.bonus_cards),
            map(self._no_tricks, self._view.trickless if rules.no_trick_bonus else ()),
            cards.causes(),
        )
        likely = []
        for found in filter(is_likely, filter(None, causes)):
            if found.worth.mean >= SHARE_TO_SETTLE_IT * gap:
                return found
            likely.append(found)
        likely = likely or list(filter(is_likely, filter(None, cards.other_causes())))
        return max(likely, key=lambda found: found.worth.mean, default=None)

    def find_match_ender(self) -> FoundCause | None:
        """Return the seat that more often reaches the target while our seat is behind."""
        view, worse = self._view, self._worse

        def ends_in_a_loss(line: PlayedTricks, trial: Trial) -> Ints:
            points = line.penalty + line.bonus
            taken = np.stack([(points * (line.winner == seat)).sum(axis=1) for seat in SEATS])
            bonuses = view.rules.no_trick_bonus * np.stack(list(map(line.ends_trickless, SEATS)))
            totals = taken - bonuses + np.add(view.scores, view.points)[:, None]
            is_lost = (trial.win_chances[: len(line)] == 0) & (line.shooter < 0)
            return (totals >= view.rules.target) * is_lost * 1

        in_better, in_worse = map(ends_in_a_loss, (self._better, worse), self._trials)
        seat = SEATS[(in_worse - in_better).sum(axis=1).argmax()]
        more = estimate(in_worse[seat] - in_better[seat])
        if more.mean <= 0 or not more.is_clear:
            return None
        strikes = in_worse[seat] > in_better[seat]
        costliest = (worse.penalty * (worse.winner == seat)).argmax(axis=1)
        cause = Cause("ends the match", in_worse[seat].mean(), in_better[seat].mean(), seat=seat)
        return FoundCause(cause, more, more.in_stderrs, np.where(strikes, costliest, -1))

    def _moon(self, seat: Seat) -> FoundCause | None:
        """Our seat shoots less often after the worse move, or another seat more often."""
        better, worse, is_own = self._better, self._worse, seat is self._view.seat
        in_better, in_worse = better.shooter == seat, worse.shooter == seat
        more = estimate(in_worse * 1 - in_better)
        is_rare = max(in_better.mean(), in_worse.mean()) < HARDLY_EVER
        if is_rare or not more.is_clear or (more.mean < 0) != is_own:
            return None
        strikes = (in_better if is_own else in_worse) & (in_better != in_worse)
        spoilt = worse if is_own else better
        tricks = first_trick((spoilt.penalty > 0) & (spoilt.winner != seat))
        cause = Cause(
            "own moon" if is_own else "their moon", in_worse.mean(), in_better.mean(), seat=seat
        )

        def loses_the_moon(card: Card) -> Ints:
            return (first_trick(worse.plays(card)) == tricks) & (tricks >= 0)

        card = max(self._view.hand, key=lambda card: (loses_the_moon(card) & strikes).sum())
        loses = loses_the_moon(card)
        if is_own and (loses & strikes).sum() >= LEAST_SHARE_OF_LOST_MOONS * strikes.sum():
            cause, strikes = cause._replace(card=card, share=loses.mean()), strikes & loses
        worth = estimate(self._gaps * (in_better != in_worse))
        return FoundCause(cause, worth, more.in_stderrs, np.where(strikes, tricks, -1))

    def _bonus_card(self, card: Card) -> FoundCause | None:
        in_better, in_worse = (
            (line.has(card) & line.is_won).any(axis=1) for line in (self._better, self._worse)
        )
        points = self._view.rules.points(card)
        worth = estimate(AGAINST_THE_TABLE_A_POINT * points * (in_worse * 1 - in_better))
        if not self._worse.reach_the_end or not worth.is_clear:
            return None
        tricks = np.where(in_better & ~in_worse, first_trick(self._worse.has(card)), -1)
        cause = Cause("bonus card", in_worse.mean(), in_better.mean(), prize=card)
        return FoundCause(cause, worth, worth.in_stderrs, tricks)

    def _no_tricks(self, seat: Seat) -> FoundCause | None:
        """Our seat earns the no-trick bonus less often after the worse move, or another more."""
        better, worse, is_own = self._better, self._worse, seat is self._view.seat
        in_better, in_worse = better.ends_trickless(seat), worse.ends_trickless(seat)
        # Another seat's bonus lowers the mean of the other three by a third of it.
        points = self._view.rules.no_trick_bonus * (-1 if is_own else 1 / 3)
        worth = estimate(points * (in_worse * 1 - in_better))
        if max(in_better.mean(), in_worse.mean()) < HARDLY_EVER or not worth.is_clear:
            return None
        strikes = (in_better if is_own else in_worse) & (in_better != in_worse)
        tricks = first_trick((worse if is_own else better).winner == seat)
        kind: CauseKind = "own no tricks" if is_own else "their no tricks"
        cause = Cause(kind, in_worse.mean(), in_better.mean(), seat=seat)
        return FoundCause(cause, worth, worth.in_stderrs, np.where(strikes, tricks, -1))
