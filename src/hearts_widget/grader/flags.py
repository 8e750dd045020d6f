"""Flags: facts about a student's work that an instructor may want to look at."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import floor

import numpy as np
from numpy.typing import NDArray

from hearts_widget.core import DECK
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.course.steps.check_list import prescribed_players
from hearts_widget.grader.bots.errors import join_names
from hearts_widget.grader.entrant import Entrant
from hearts_widget.grader.marks.ladder import against_one_opponent, with_room_to_finish
from hearts_widget.grader.process.messages import SUBSTITUTED
from hearts_widget.grader.scheduling.contest import TRIAL_DEALS, Contest, ContestSettings
from hearts_widget.grader.scheduling.totals import SITTINGS_COMPARED, EntrantTotals
from hearts_widget.grader.submissions.program import Program
from hearts_widget.grader.submissions.statements import parse

LEAST_AGREEMENT = 0.97
LEAST_POSITIONS = 30
LEAST_DEPARTURES = 3  # sittings in which both bots leave the starter's play in the same way
LEAST_SHARE_OF_DEPARTURES = 0.8

_MOST_CHOICES = HAND_SIZE + 1


def find_flags(contest: Contest, starter: Entrant | None) -> dict[str, str]:
    """Each entrant's flags, as sentences. Entrants with none are left out."""
    entrants = [each for each in contest.entrants.values() if not each.is_built_in]
    finishers = [each for each in entrants if each.name in contest.totals]
    tried = _try_starter(starter, contest.settings) if starter and finishers else None
    starter_moves = tried.chosen_moves if tried else None
    alike = _similarity_flags(finishers, contest, starter_moves)
    prescribed = prescribed_players(contest.settings.checks)
    prescribed.update(tried.built_in_calls if tried else ())
    given_code = _code_of(starter.program) if starter and starter.program else set()
    flags = {}
    for entrant in entrants:
        name, sentences = entrant.name, []
        totals = contest.totals.get(name)
        if given_code and entrant.program and _code_of(entrant.program) <= given_code:
            sentences.append("Its code is the starter's, unchanged.")
        elif totals and totals.sound_choices and contest.chosen_moves[name] == starter_moves:
            sentences.append("Chose as the starter did in every position compared.")
        if totals:
            sentences += [
                f"Calls the built-in {player} in {moves:,} of its {totals.choice_count:,} choices."
                for player, moves in sorted(totals.built_in_calls.items())
                if player not in prescribed
            ]
        if text := " ".join([*sentences, alike.get(name, "")]).strip():
            flags[name] = text
    return flags


def _try_starter(starter: Entrant, settings: ContestSettings) -> EntrantTotals | None:
    """The starter's play in the deals on which bots are compared. None if it does not finish."""
    seeds = settings.seeds[: SITTINGS_COMPARED // 4 if settings.against else TRIAL_DEALS]
    settings = replace(with_room_to_finish(against_one_opponent(settings)), seeds=seeds)
    return Contest([starter], settings).play("Trying the starter").totals.get(starter.name)


def _code_of(program: Program) -> set[str]:
    """The program and each script beside it, without their comments, layout and file names."""
    with program.files.open() as archive:
        paths = [path for path in archive.namelist() if path.endswith(".py")]
        scripts = [archive.read(path) for path in paths if path != program.path]
    whole = "".join(_without_layout(cell.code) for cell in program.cells)
    return {whole, *map(_without_layout, scripts)}


def _without_layout(code: str | bytes) -> str:
    if tree := parse(code):
        with suppress(RecursionError):
            return "".join(map(ast.dump, tree.body))
    return repr(code)


def _similarity_flags(
    entrants: Sequence[Entrant], contest: Contest, starter: list[str] | None
) -> dict[str, str]:
    """For each bot that chose as others did, a sentence that names them.

    Two bots meet the same positions in a sitting until they first choose differently. So each
    sitting gives the choices that they shared, and at most one that they did not. A move that
    was made for both keeps them in the same positions, but is no choice that they shared.
    """
    if len(entrants) < 2:
        return {}
    codes: dict[str, int] = defaultdict(lambda: len(codes) + 1)
    chosen = np.array([_as_numbers(contest.chosen_moves[each.name], codes) for each in entrants])
    is_card = np.isin(chosen, [codes[card] for card in DECK])
    is_fault = chosen == codes[SUBSTITUTED]
    # A bot with no pass of its own chose only its cards, since Classic passed for it.
    has_own_pass = np.array([contest.totals[each.name].has_own_pass for each in entrants])
    is_own = np.where(has_own_pass[:, None, None], (chosen > 0) & ~is_fault, is_card)
    steps = np.arange(_MOST_CHOICES)
    # Where each bot first differed from the starter. With no starter, that is its first move.
    left_at = _first_difference(chosen, _as_numbers(starter, codes) if starter else -1)
    has_left = ((steps == left_at[..., None]) & ~is_fault).any(axis=-1)
    alike: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for place, entrant in enumerate(entrants):
        differed_at = _first_difference(chosen[:place], chosen[place])
        same = (is_own[:place] & is_own[place] & (steps < differed_at[..., None])).sum(axis=(1, 2))
        met = same + (differed_at < _MOST_CHOICES).sum(axis=1)
        left_together = (has_left[place] & (differed_at > left_at[place])).sum(axis=1)
        either_left = (has_left[:place] | has_left[place]).sum(axis=1)
        are_alike = (
            (met >= LEAST_POSITIONS)
            & (same >= LEAST_AGREEMENT * met)
            & (left_together >= LEAST_DEPARTURES)
            & (left_together >= LEAST_SHARE_OF_DEPARTURES * either_left)
        )
        for index in np.flatnonzero(are_alike).tolist():
            other, share = entrants[index], same[index] / met[index]
            if not _are_in_one_group(entrant, other):
                alike[entrant.name].append((share, other.name))
                alike[other.name].append((share, entrant.name))
    return {name: _similarity_sentence(others, bool(starter)) for name, others in alike.items()}


def _as_numbers(sittings: list[str], codes: dict[str, int]) -> NDArray[np.int16]:
    """A row of move codes for each sitting, padded with zeros."""
    table = np.zeros((len(sittings), _MOST_CHOICES), np.int16)
    for row, sitting in zip(table, sittings, strict=True):
        moves = [codes[move] for move in sitting.split()]
        row[: len(moves)] = moves
    return table


def _first_difference(some: NDArray[np.int16], one: NDArray[np.int16] | int) -> NDArray[np.intp]:
    differs = some != one
    return np.where(differs.any(axis=-1), differs.argmax(axis=-1), _MOST_CHOICES)


def _are_in_one_group(one: Entrant, other: Entrant) -> bool:
    folders = [each.student and each.student.folder for each in (one, other)]
    return bool(folders[0]) and folders[0] == folders[1]


def _similarity_sentence(others: list[tuple[float, str]], has_starter: bool) -> str:
    names = join_names(sorted(name for _, name in others))
    least = floor(100 * min(others)[0])
    share = "every position" if least == 100 else f"at least {least}% of the positions"
    unlike = ", and differs from the starter" * has_starter
    return f"Chose as {names} did in {share} compared{unlike}."
