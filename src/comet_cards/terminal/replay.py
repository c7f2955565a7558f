"""A record read back, in words or as JSON. The hands of an unfinished round stay hidden."""

import itertools
import json
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from comet_cards.game import Event, Match, Note, Passed, Played, Player, Round, write_cards
from comet_cards.game.narration import tell
from comet_cards.game.text import joined, listed, sentences, t, tn
from comet_cards.terminal import display
from comet_cards.terminal.screen import Screen


@dataclass(frozen=True)
class _Step:
    """A note or an event, with the seats as they stood just before it."""

    what: Note | Event
    moves: int
    owners: tuple[Player, ...]
    movers: tuple[Player, ...]


def show_match(screen: Screen, match: Match, only: int | None = None) -> None:
    """Show the whole match, or `only` the round of this number."""
    display.show_table(screen, match.rules, match.players)
    for number, round_, steps in _numbered(match, only):
        screen.heading(display.round_title(match.rules, number))
        _show_round(screen, match, round_, steps)
    if only is not None:
        return
    display.show_totals(screen, match)
    screen.say()
    if match.winners:
        screen.say(display.verdict(match, display.addressed(match.names)), style="bold green")
    else:
        screen.say(t("The match is unfinished."))
    if match.assisted:
        screen.say(display.HELPED)


def _show_round(screen: Screen, match: Match, round_: Round, steps: list[_Step]) -> None:
    if round_.winner is not None:
        for owner, hand in zip(steps[0].owners, round_.dealt.hands, strict=True):
            screen.say(t("{name}: {cards}", name=owner.name, cards=display.symbols(hand)), indent=2)
        if round_.dealt.stock:
            screen.say(t("The stock: {cards}", cards=display.symbols(round_.dealt.stock)), indent=2)
        screen.say()
    for first, *passes in _lines(steps):
        is_move = isinstance(first.what, Played | Passed)
        words = sentences(_in_words(first, match), *_passes_in_words(passes, match))
        line = joined("  ", [f"{first.moves + 1 if is_move else '':>3}", words])
        screen.say(line, style="" if is_move else "yellow", indent=1)
    if round_.winner is None:
        unfinished = tn(
            "Unfinished after {count} move, so the hands stay hidden.",
            "Unfinished after {count} moves, so the hands stay hidden.",
            len(round_.moves),
        )
        screen.say(unfinished, indent=2)
    else:
        display.show_score(screen, round_, [owner.name for owner in steps[-1].owners])


def _lines(steps: list[_Step]) -> list[list[_Step]]:
    """The steps of each line. Passes share the line of the move before them."""
    lines: list[list[_Step]] = []
    for step in steps:
        if isinstance(step.what, Passed) and lines and isinstance(lines[-1][0].what, Played | Passed):
            lines[-1].append(step)
        else:
            lines.append([step])
    return lines


def _passes_in_words(passes: list[_Step], match: Match) -> Iterator[str]:
    for drew, group in itertools.groupby(passes, lambda step: isinstance(step.what, Passed) and step.what.drew):
        steps = list(group)
        names = listed(_names(step)[step.what.seat] for step in steps)
        if len(steps) == 1:
            yield _in_words(steps[0], match)
        else:
            yield t("{names} pass and draw.", names=names) if drew else t("{names} pass.", names=names)


def report_lines(match: Match, only: int | None = None) -> Iterator[str]:
    """What `comet replay --json` prints, a round at a time. docs/programmers/records.md describes it."""
    head = {
        "rules": asdict(match.rules),
        "players": [_player(owner) for owner in match.owners],
        "totals": dict(zip(match.names, match.totals, strict=True)),
        "winners": [match.names[seat] for seat in match.winners],
        "assisted": match.assisted,
    }
    yield json.dumps(head, indent=2).removesuffix("\n}") + ',\n  "rounds": ['
    for number, round_, steps in _numbered(match, only):
        comma = "," if number < (only or len(match.rounds)) else ""
        yield textwrap.indent(json.dumps(_round(round_, steps), indent=2), "    ") + comma
    yield "  ]\n}"


def _round(round_: Round, steps: list[_Step]) -> dict[str, Any]:
    return {
        "starter": round_.starter,
        "hands": None if round_.winner is None else [write_cards(hand) for hand in round_.dealt.hands],
        "moves": [
            {"seat": step.what.seat, "move": str(step.what.move), "by": step.movers[step.what.seat].name}
            for step in steps
            if isinstance(step.what, Played | Passed)
        ],
        "notes": [_note(step.what) for step in steps if isinstance(step.what, Note)],
        "winner": round_.winner,
        "points": round_.points,
    }


def _player(player: Player) -> dict[str, Any]:
    return {"name": player.name, "bot": player.bot}


def _note(note: Note) -> dict[str, Any]:
    player = _player(note.player) if note.player else None
    return {"kind": note.kind, "after_moves": note.move, "seat": note.seat, "player": player}


def _numbered(match: Match, only: int | None) -> Iterator[tuple[int, Round, list[_Step]]]:
    for number, (round_, steps) in enumerate(zip(match.rounds, _rounds(match), strict=True), start=1):
        if only in (None, number):
            yield number, round_, steps


def _rounds(match: Match) -> Iterator[list[_Step]]:
    notes: dict[tuple[int, int], list[Note]] = defaultdict(list)
    for note in match.notes:
        notes[note.round, note.move].append(note)
    owners, movers = list(match.players), list(match.players)
    for index, round_ in enumerate(match.rounds):
        steps, moves = [], 0
        for event in (*round_.history, None):
            is_move = isinstance(event, Played | Passed)
            for note in notes.get((index, moves), ()) if is_move or event is None else ():
                steps.append(_Step(note, moves, tuple(owners), tuple(movers)))
                if note.player:
                    movers[note.seat] = note.player
                    if note.kind == "takeover":
                        owners[note.seat] = note.player
            if event:
                steps.append(_Step(event, moves, tuple(owners), tuple(movers)))
            moves += is_move
        yield steps


def _names(step: _Step) -> list[str]:
    return [
        owner.name if mover == owner else t("{name} (for {owner})", name=mover.name, owner=owner.name)
        for owner, mover in zip(step.owners, step.movers, strict=True)
    ]


def _in_words(step: _Step, match: Match) -> str:
    if not isinstance(step.what, Note):
        names = _names(step)
        return tell(step.what, match.rules, names, display.addressed(names))
    note, owner = step.what, step.owners[step.what.seat]
    if note.kind == "hint":
        return t("{name} asked for a hint.", name=owner.name)
    if note.kind == "undo":
        return t("{name} took moves back to here.", name=owner.name)
    if note.player is None:
        return t("{name} had seen this deal before.", name=owner.name)
    if note.kind == "stand_in":
        return t("{name} stood in for {owner}.", name=display.introduced(note.player), owner=owner.name)
    if note.player == owner:
        return t("{name} came back.", name=owner.name)
    return t("{name} took over from {owner}.", name=display.introduced(note.player), owner=owner.name)
