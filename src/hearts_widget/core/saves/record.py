"""The save format: a set-up and its moves, which a Match replays through the rules on load."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hearts_widget.core.card import Cards, parse_cards
from hearts_widget.core.checks import brief, one_a_seat, one_of, whole_number
from hearts_widget.core.entered import EnteredDeal, EnteredPlay
from hearts_widget.core.passing import DIRECTIONS, Pass, parse_pass
from hearts_widget.core.positions.completion import with_position
from hearts_widget.core.positions.facts import read_facts
from hearts_widget.core.rules import RULE_OPTIONS, Rules
from hearts_widget.core.seat import SEATS, Seat, parse_seat
from hearts_widget.core.setup import Setup, parse_seed, parse_setup

FORMAT = "hearts-widget"
VERSION = 4
"""Version 2 added positions, 3 house rules, and 4 card values and entered games."""

_SETUP_FIELDS = ("seed", "rules", "hands", "first_pass", "scores")
_POSITION_FIELDS = ("leader", "trick", "played", "taken", "voids")
_ENTERED_DEAL_FIELDS = ("passes", "plays", "guessed", "guessed_passes")
_MAX_DEAL_TEXT = 2_000


class MatchRecord(NamedTuple):
    setup: Setup
    transcripts: list[str]
    """Each deal's moves, as text."""
    resigned: Seat | None


def write_record(record: MatchRecord) -> dict[str, Any]:
    setup = record.setup
    return {
        "format": FORMAT,
        "version": VERSION,
        "setup": {
            "seed": setup.seed,
            "rules": rules_to_json(setup.rules),
            "hands": [
                [None if hand is None else str(hand) for hand in hands] for hands in setup.hands
            ],
            "first_pass": setup.first_pass,
            "scores": list(setup.scores),
            **({"position": _write_position(setup)} if setup.start.is_position else {}),
            **({"directions": list(setup.directions)} if setup.directions else {}),
            **({"entered": _write_entered(setup.entered)} if setup.entered else {}),
        },
        "moves": record.transcripts,
        "resigned": _write_seat(record.resigned),
    }


def rules_to_json(rules: Rules) -> dict[str, Any]:
    values = {name: getattr(rules, name) for name in RULE_OPTIONS}
    points = {str(card): each for card, each in (rules.card_points or {}).items()} or None
    return values | {"pass_cycle": list(rules.pass_cycle), "card_points": points}


def _write_position(setup: Setup) -> dict[str, Any]:
    start = setup.start
    return {
        "leader": _write_seat(start.trick.leader),
        "trick": str(start.trick.cards),
        "played": str(start.gone),
        "taken": list(map(str, start.taken)),
        "voids": [" ".join(sorted(suits)) for suits in start.voids],
    }


def _write_entered(entered: EnteredPlay) -> dict[str, Any]:
    deals = [
        {
            "passes": ", ".join(f"{_write_seat(made.seat)}: {made}" for made in deal.passes),
            "plays": str(deal.plays),
            "guessed": str(deal.guessed),
            "guessed_passes": list(map(_write_seat, deal.guessed_passes)),
        }
        for deal in entered.deals
    ]
    seat, resigned = _write_seat(entered.seat), _write_seat(entered.resigned)
    return {"seat": seat, "deals": deals, "resigned": resigned}


def _write_seat(seat: Seat | None) -> str | None:
    return None if seat is None else seat.name.lower()


def read_record(document: dict[str, Any]) -> MatchRecord:
    """Read a match's record, ignoring other sections. A ValueError says what is wrong."""
    version = _read_version(document)
    _require_keys(document, ("setup", "moves", "resigned"), "it")
    setup, transcripts = _read_setup(document["setup"], version), []
    for number, transcript in enumerate(_read_list(document, "moves"), 1):
        if not isinstance(transcript, str) or len(transcript) > _MAX_DEAL_TEXT:
            raise ValueError(f"deal {number} must be one line of moves, not {brief(transcript)}.")
        transcripts.append(transcript)
    resigned = document["resigned"]
    return MatchRecord(setup, transcripts, None if resigned is None else parse_seat(resigned))


def read_moves(transcript: str) -> Iterator[Cards]:
    """Yield a transcript's moves, a pass or a trick at a time."""
    for group in transcript.split(","):
        seat, colon, cards = group.rpartition(":")
        yield Pass(parse_pass(cards), parse_seat(seat)) if colon else parse_cards(cards)


def _read_version(document: dict[str, Any]) -> int:
    if document.get("format") != FORMAT:
        raise ValueError("it is not a saved Hearts match.")
    version = whole_number(document.get("version"), "version", 1, 1_000_000)
    if version > VERSION:
        raise ValueError(
            f"it was saved by a newer hearts-widget (format {version}; this release reads up to "
            f"{VERSION}). Upgrade to open it."
        )
    return version


def _read_setup(value: object, version: int) -> Setup:
    if version >= 4 and isinstance(value, dict) and value.keys() & {"directions", "entered"}:
        rest = {"directions": [], **value}
        ways = tuple(
            one_of(way, "A direction", DIRECTIONS) for way in _read_list(rest, "directions")
        )
        entered = _read_entered(rest.pop("entered")) if "entered" in rest else None
        del rest["directions"]
        return replace(_read_setup(rest, version), directions=ways, entered=entered)
    if version >= 2 and isinstance(value, dict) and "position" in value:
        return _read_position(_section(value, (*_SETUP_FIELDS, "position"), '"setup"'))
    setup = _section(value, _SETUP_FIELDS, '"setup"')
    return parse_setup(
        parse_seed(setup["seed"]),
        Rules(**_known_fields(setup["rules"], tuple(RULE_OPTIONS), '"rules"')),
        _read_list(setup, "hands"),
        setup["first_pass"],
        setup["scores"],
    )


def _read_position(section: dict[str, Any]) -> Setup:
    """Read a set-up that starts from a position, whose hands are the first of "hands"."""
    section = dict(section)
    position = _section(section.pop("position"), _POSITION_FIELDS, '"position"')
    held, *later = _read_list(section, "hands") or [None]
    if one_of(section["first_pass"], "first_pass", DIRECTIONS) != "hold":
        raise ValueError('a position has no pass, so "first_pass" must be "hold".')
    setup = _read_setup({**section, "hands": [[None] * 4, *later], "first_pass": None}, 1)
    return with_position(setup, read_facts(one_a_seat(held, "hands"), **position))


def _read_entered(value: object) -> EnteredPlay:
    section, deals = _section(value, ("seat", "deals", "resigned"), '"entered"'), []
    for each in _read_list(section, "deals"):
        deal = _section(each, _ENTERED_DEAL_FIELDS, "An entered deal")
        if not isinstance(deal["passes"], str):
            raise ValueError(f'"passes" must be text, not {brief(deal["passes"])}.')
        passes = tuple(made for made in read_moves(deal["passes"]) if isinstance(made, Pass))
        hidden = tuple(parse_seat(str(seat)) for seat in _read_list(deal, "guessed_passes"))
        if hidden and len(passes) != len(SEATS):
            raise ValueError("an entered deal with a guessed pass must have all four passes.")
        plays, guessed = parse_cards(deal["plays"]), parse_cards(deal["guessed"])
        deals.append(EnteredDeal(passes, plays, guessed, hidden))
    resigned = None if section["resigned"] is None else parse_seat(section["resigned"])
    return EnteredPlay(parse_seat(section["seat"]), tuple(deals), resigned)


def _section(value: object, names: tuple[str, ...], title: str) -> dict[str, Any]:
    """Check that `value` is an object with exactly these fields."""
    section = _known_fields(value, names, title)
    _require_keys(section, names, title)
    return section


def _known_fields(value: object, names: tuple[str, ...], title: str) -> dict[str, Any]:
    """Check that `value` is an object with no other fields, so that none is misspelt."""
    if not isinstance(value, dict):
        raise ValueError(f"{title} must be an object, not {brief(value)}.")
    for name in value:
        if name not in names:
            raise ValueError(f"{title} has an unknown field, {brief(name)}.")
    return value


def _require_keys(section: dict[str, Any], names: tuple[str, ...], title: str) -> None:
    for name in names:
        if name not in section:
            raise ValueError(f'{title} has no "{name}".')


def _read_list(section: dict[str, Any], name: str) -> list[object]:
    value = section[name]
    if not isinstance(value, list):
        raise ValueError(f'"{name}" must be a list, not {brief(value)}.')
    return value
