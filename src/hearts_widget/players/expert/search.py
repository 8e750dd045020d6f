"""Tries the likely moves in imagined deals, and spends most of its samples on the close ones."""

from collections.abc import Sequence

import numpy as np

from hearts_widget.core import Move, View
from hearts_widget.players.expert import engine
from hearts_widget.players.expert.batch_imaginer import BatchImaginer
from hearts_widget.players.expert.encoding import card_values, move_mask, to_cards
from hearts_widget.players.expert.match_odds import scores_after, win_chances
from hearts_widget.players.expert.network import CARD_MASKS, on_one_thread
from hearts_widget.players.expert.observation import CardWeights, observe
from hearts_widget.players.expert.playout import Playout, forecast, play_until, start_playout
from hearts_widget.players.expert.selection import is_in_the_running
from hearts_widget.players.expert.shortlist import likely_passes, likely_plays
from hearts_widget.players.expert.working import Trial, Working
from hearts_widget.players.match_end import may_end_the_match

MOST_CANDIDATES = 5
# The adapted network's favourites are good enough that a fifth would gain nothing.
MOST_CANDIDATES_AGAINST_HABITS = 4
# The policy plays for points. The card that saves a match can be one that it would never pick.
MOST_CANDIDATES_IN_THE_ENDING = 7
# How many tricks to play out, counting this one. More depth gains about as much as more samples.
TRICKS_AHEAD, TRICKS_AFTER_A_PASS = 3, 2
# With this many tricks left, playing to the end costs no more than asking the value network.
TRICKS_IN_THE_ENDING = 5
# Most of a small batch's time goes on NumPy's calls, however few deals each one handles.
LEAST_BATCH, MOST_BATCH = 96, 256
LEAST_SLOW_SAMPLES = 16
# A moon is plausible if a seat scores below this in a quarter of some move's imagined deals.
MOONLIKE_POINTS = -16


class MoveSearch:
    """One search from a View. `required` moves get every sample. `style` is the seat's own."""

    def __init__(
        self,
        view: View,
        required: Sequence[Move],
        style: int,
        *,
        exploit: bool,
        beliefs: CardWeights | None = None,
        only_required: bool = False,
        to_the_end: bool = False,
    ) -> None:
        self._view = view
        self._values = card_values(view.rules)
        self._required = required
        self._observation = observation = observe(view, style)
        self.imagination = BatchImaginer(observation, beliefs, exploit=exploit)
        known = observation.known
        self._cards_left = known.held.bit_count()
        self._is_ending = self._cards_left <= 4 * TRICKS_IN_THE_ENDING
        # Only playing to the end shows who wins the match. From the pass, the end is too far off to
        # tell moves apart.
        self._is_for_the_match = may_end_the_match(view) and not known.passing
        tricks = TRICKS_AFTER_A_PASS if known.passing else TRICKS_AHEAD
        # The value network expects strong players, and leaves moons out of a timid seat's points.
        # It knows only the standard values.
        has_habits = self.imagination.has_habits
        self._plays_to_the_end = to_the_end or has_habits or style == engine.TIMID
        self._plays_to_the_end |= self._is_ending or len(view.hand) <= tricks + 1
        self._plays_to_the_end |= not view.rules.has_standard_values
        # Who wins the match is a rarer event than a point, so there the ending gets every sample.
        self._has_slow_playouts = not self._is_ending if self._is_for_the_match else has_habits
        horizon = self._cards_left if self._plays_to_the_end else 4 * tricks - known.place
        most = MOST_CANDIDATES_AGAINST_HABITS if has_habits else MOST_CANDIDATES
        most = MOST_CANDIDATES_IN_THE_ENDING if self._is_ending else most
        self.trials = self._shortlist(0 if only_required else most)
        trials = {trial.move: trial for trial in self.trials}
        self.working = Working(
            view,
            trials,
            horizon,
            style=style,
            habits=self.imagination.habits,
            has_own_beliefs=beliefs is None and observation.can_read,
        )

    def _shortlist(self, most: int) -> list[Trial]:
        known = self._observation.known
        if known.passing:
            chances = likely_passes(known, self.imagination.policy)
        elif self.imagination.uses_adapted or not self._observation.can_read:
            chances = likely_plays(known, self.imagination.policy(known)[0], self._values)
        else:
            chances = likely_plays(known, self._observation.policy[0], self._values)
        masks = [mask for mask, _ in chances.most_common(most)]
        masks += map(move_mask, self._required)
        return [Trial(_move_from_mask(mask), float(chances[mask])) for mask in dict.fromkeys(masks)]

    @on_one_thread()
    def run(self, samples: int, rng: np.random.Generator) -> None:
        """Search in doubling batches, until one move is left or the samples are spent."""
        favourite, *rivals = self.trials
        size = max(LEAST_BATCH, samples // 4)
        if self._has_slow_playouts and not self._required:
            # A slow playout takes about twice as long, or three times with habits to imitate.
            fewer = samples // (3 if self.imagination.has_habits else 2)
            samples = min(samples, max(LEAST_SLOW_SAMPLES, fewer))
        while (done := len(self.working)) < samples:
            count = min(max(size, done), MOST_BATCH, samples - done)
            self._run_batch([favourite, *rivals], count, rng)
            rivals = [
                rival
                for rival in rivals
                if rival.move in self._required
                or is_in_the_running(rival, favourite, self._view.rules)
            ]
            if not rivals and not self._required:
                break

    def _run_batch(self, trials: list[Trial], count: int, rng: np.random.Generator) -> None:
        view, is_first_batch = self._view, not self.working.batches
        cast = self.imagination.cast(count, rng)
        deals = self.imagination.deals(cast, rng)
        self.working.batches.append(deals)
        playout = start_playout(deals, cast, [move_mask(trial.move) for trial in trials])
        playout = play_until(playout, self._cards_left - self.working.horizon)
        points = forecast(playout.deals, self._values).reshape(len(trials), count, 4)
        for row, trial in enumerate(trials):
            trial.points = np.append(trial.points, points[row, :, view.seat])

        is_moon_plausible = is_first_batch and (points < MOONLIKE_POINTS).mean(axis=1).max() >= 0.25
        if self._plays_to_the_end or self._is_for_the_match or is_moon_plausible:
            playout = play_until(playout, 0)
            self._record_endings(trials, playout)
        cards = np.searchsorted(CARD_MASKS, np.stack(playout.cards, axis=1)).astype(np.uint8)
        seats = np.stack(playout.seats, axis=1).astype(np.uint8)
        for row, trial in enumerate(trials):
            trial.lines.extend(map(bytes, cards[row * count : (row + 1) * count]))
            trial.seats.extend(map(bytes, seats[row * count : (row + 1) * count]))

    def _record_endings(self, trials: list[Trial], playout: Playout) -> None:
        view = self._view
        shooters = sum((seat + 1) * engine.shot_moon(playout.deals, seat) for seat in range(4)) - 1
        for trial, more in zip(trials, np.split(shooters, len(trials)), strict=True):
            trial.shooters = np.append(trial.shooters, more)
        if may_end_the_match(view):
            scores = scores_after(playout.deals, view)
            chances = win_chances(scores, view.rules)[:, view.seat]
            for trial, more in zip(trials, np.split(chances, len(trials)), strict=True):
                trial.win_chances = np.append(trial.win_chances, more)


def _move_from_mask(mask: int) -> Move:
    cards = to_cards(mask)
    return cards[0] if len(cards) == 1 else cards
