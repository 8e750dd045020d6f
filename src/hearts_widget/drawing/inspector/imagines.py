"""Imagines: one sampled deal at a time, and the running means as the deals come in."""

from collections.abc import Sequence

import htpy as h

from hearts_widget.core import (
    SEATS,
    Card,
    Move,
    Trick,
    View,
    receiver,
)
from hearts_widget.core.text import counted
from hearts_widget.core.trick import penalty_takers
from hearts_widget.drawing.chips import chips, prose
from hearts_widget.drawing.inspector.means_chart import colour, means_chart, running_means
from hearts_widget.drawing.inspector.parts import (
    group_into_tricks,
    guessed_hands,
    note,
    stepper,
    trick_table,
)
from hearts_widget.drawing.inspector.samples import Samples
from hearts_widget.drawing.inspector.subject import Subject
from hearts_widget.drawing.scale import signed
from hearts_widget.players.expert.network import Floats
from hearts_widget.players.expert.working import ImaginedDeal, PlayedLine
from hearts_widget.players.ideas.stakes import stakes_of


def imagines_panel(
    subject: Subject, samples: Samples, step: int | None, is_playing: bool
) -> h.Node:
    """Draw one imagined deal. With no `step`: the first deal, the final means and no controls."""
    view, last = subject.view, samples.size - 1
    index = min(step or 0, last)
    seen = samples.size if step is None else index + 1
    sample = samples.deal(index)
    moves = [each.move for each in subject.decision.candidates] or list(samples.outcomes)
    means = {move: running_means(samples.outcomes[move]) for move in moves if samples.outcomes}
    caption = f"Deal {index + 1:,} of {samples.size:,}"
    guessed = f"Hands guessed in deal {index + 1:,}" + ", passes underlined" * bool(sample.passes)
    rows = [
        _row(subject, sample, move, means[move][:seen] if means else None, place)
        for place, move in enumerate(means or sample.lines)
    ]
    running = (
        means and h.div[h.h4["Running mean of points; lower is better"], means_chart(means, seen)]
    )
    hands = h.div[h.h4[guessed], guessed_hands(view, subject.names, sample.hands, sample.passes)]
    lines = h.div(".lines")[
        h.h4[h.span["How each played out"], h.span["Result"], h.span["Mean"] if means else None],
        rows,
        note("Open a row for its tricks. A dot marks the lead, and gold the winner."),
    ]
    return [
        step is not None and stepper(index, last, caption, is_playing),
        h.div(".columns")[h.div(".stack")[running or None, hands], lines if rows else None],
        note(f"And {samples.left_out:,} more, in decision.samples.") if samples.left_out else None,
    ]


def _row(
    subject: Subject, sample: ImaginedDeal, move: Move, means: Floats | None, place: int
) -> h.Element:
    line = sample.lines.get(move)
    story, result, body = f"dropped after {0 if means is None else len(means):,}", "", None
    if line:
        tricks = group_into_tricks(_first_trick(subject.view, sample, move, line), line.cards)
        begun = len(subject.view.trick.cards)
        counts = (
            len(tricks) if line.estimated_after is None else (begun + line.estimated_after) // 4
        )
        story = _describe_takings(subject, tricks[:counts], line.estimated_after is None)
        result = ("" if line.estimated_after is None else "≈") + signed(line.points)
        body = trick_table(
            subject.view, subject.names, tricks, _result_remarks(line, counts, len(tricks))
        )
    mean = None if means is None else float(means[-1])
    figures = {
        "data-mean": mean is not None and repr(mean),
        "data-result": line and repr(line.points),
    }
    # A whole deal of tricks would push the other moves out of sight.
    is_brief = (
        bool(subject.measured_deals and subject.measured_deals.instinct)
        or len(subject.view.hand) <= 5
    )
    is_open = place == 0 and (is_brief or len(sample.lines) == 1)
    return h.details(figures, class_=colour(place), open=is_open, data_move=str(move))[
        h.summary[
            chips(move),
            h.span(".story")[prose(story)],
            h.span(".figure")[result],
            mean is not None and h.b(".figure")[signed(mean)],
        ],
        body,
    ]


def _first_trick(view: View, sample: ImaginedDeal, move: Move, line: PlayedLine) -> Trick:
    """After a pass, whoever ends up with the first card leads it."""
    if sample.passes is None:
        return view.trick
    lead = line.cards[0]
    dealt_to = next(seat for seat in SEATS if lead in sample.hands[seat])
    is_passed = lead in sample.passes[dealt_to] or (not isinstance(move, Card) and lead in move)
    return Trick(receiver(dealt_to, view.pass_direction) if is_passed else dealt_to)


def _describe_takings(subject: Subject, tricks: Sequence[Trick], is_whole: bool) -> str:
    """What the seat takes in these tricks."""
    view = subject.view
    takers = {*view.penalty_takers, *penalty_takers(tricks, view.rules)}
    if is_whole and len(takers) == 1:
        shooter = takers.pop()
        return "shoots the moon" if shooter is view.seat else f"{shooter} shoots the moon"
    won = [card for trick in tricks if trick.winner is view.seat for card in trick.cards]
    rules, stakes = view.rules, stakes_of(view.rules)
    things = [card.label for card in stakes.big + stakes.bonus if card in won]
    if small := [card for card in won if card in stakes.small]:
        worth = rules.points_of(small)
        noun = "other card" if things and stakes.small_noun != "heart" else stakes.small_noun
        things.append(counted(len(small), noun) + f" worth {worth}" * (worth != len(small)))
    has_no_trick = view.seat in view.trickless and not won
    if rules.no_trick_bonus and has_no_trick and is_whole:
        return "wins no trick"
    return f"takes {', '.join(things)}" if things else "no points" + " yet" * (not is_whole)


def _result_remarks(line: PlayedLine, counts: int, total: int) -> dict[int, h.Node]:
    result = h.b[signed(line.points)]
    if line.estimated_after is None:
        return {total: ["Every point is won: ", result, " against the table."]}
    beyond = " The tricks below only count moons and match wins." * (counts < total)
    words = ["The value network takes over: ", result, ".", beyond]
    return {counts: h.span(".estimate", data_part="estimate")[words]}
