"""Confirms each shipped exercise and Help position: how far its answer is ahead of the rest.

Every card is searched. Of a pass's hundreds of rivals, a short search picks those to search fully.
The seed is not the one that marks students' answers.
"""

import argparse

from hearts_widget import Idea
from hearts_widget.coach.exercises.appraisal import Appraisal
from hearts_widget.coach.exercises.examples import EXAMPLES
from hearts_widget.coach.exercises.idea_positions import IDEA_POSITIONS, position_for_idea
from hearts_widget.players.decision import label_move, parse_move
from hearts_widget.players.ideas.equals import distinct_moves, representative, runs_of_equals

SCREENING_SAMPLES = 64
PASSES_SEARCHED_FULLY = 8
LEAST_MARGIN, ERRORS = 0.5, 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=10_000)
    samples = parser.parse_args().samples
    others = {idea: each for idea, each in IDEA_POSITIONS.items() if each not in EXAMPLES.values()}
    doubtful = []
    for name, example in (EXAMPLES | others).items():
        view = example.match.view("south")
        answer = parse_move(example.answer)
        kind = representative(answer, runs_of_equals(view))
        moves = distinct_moves(view)
        if view.is_passing:
            screened = Appraisal(view, moves, SCREENING_SAMPLES, seed=2)
            moves = screened.ranked()[:PASSES_SEARCHED_FULLY]
        deep = Appraisal(view, [kind, *moves], samples, seed=1)
        rival = next(move for move in deep.ranked() if move != kind)
        margin = deep.cost(rival, kind)
        print(
            f"{name:<16} {label_move(answer):<14} beats {label_move(rival):<14} "
            f"by {margin.mean:5.2f} ± {margin.stderr:.2f} points"
        )
        if margin.mean - ERRORS * margin.stderr < LEAST_MARGIN:
            doubtful.append(name)
    for idea in Idea.all():
        if position_for_idea(idea).marker().idea != idea:
            doubtful.append(f"the coach's reason for {idea}")
    if doubtful:
        raise SystemExit(f"Not confirmed: {', '.join(doubtful)}")


if __name__ == "__main__":
    main()
