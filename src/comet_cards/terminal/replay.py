"""A record read back, in words or as JSON. The hands of an unfinished round stay hidden."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from comet_cards.game import Event, Match, Note, Passed, Played, Player, Round, write_cards
from comet_cards.game.narration import tell
from comet_cards.game.text import joined, t, tn
from comet_cards.terminal import display
from comet_cards.terminal.screen import Screen


@dataclass(frozen=True)
class _Step:
    """A note or an event, with the seats as they stood just before it."""

    what: Note | Event
    moves: int
    owners: tuple[Player, ...]
    movers: tuple[Player, ...]


def show_match(screen: Screen, match: Match) -> None:
    display.show_table(screen, match.rules, match.players)
    for number, (round_, steps) in enumerate(zip(match.rounds, _rounds(match), strict=True), start=1):
        screen.heading(display.round_title(match.rules, number))
        if round_.winner is not None:
            for owner, hand in zip(steps[0].owners, round_.dealt.hands, strict=True):
                screen.say(t("{name}: {cards}", name=owner.name, cards=display.symbols(hand)), indent=2)
            if round_.dealt.stock:
                screen.say(t("The stock: {cards}", cards=display.symbols(round_.dealt.stock)), indent=2)
            screen.say()
        for step in steps:
            is_move = isinstance(step.what, Played | Passed)
            line = joined("  ", [f"{step.moves + 1 if is_move else '':>3}", _in_words(step, match)])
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
    display.show_totals(screen, match)
    screen.say()
    if match.winners:
        screen.say(display.verdict(match, _you(match.names)), style="bold green")
    else:
        screen.say(t("The match is unfinished."))
    if match.assisted:
        screen.say(display.HELPED)


def report_lines(match: Match) -> Iterator[str]:
    """What `comet replay --json` prints, a round at a time. docs/programmers/records.md describes it."""
    head = {
        "rules": asdict(match.rules),
        "players": [_player(owner) for owner in match.owners],
        "totals": dict(zip(match.names, match.totals, strict=True)),
        "winners": [match.names[seat] for seat in match.winners],
        "assisted": match.assisted,
    }
    yield json.dumps(head, indent=2).removesuffix("\n}") + ',\n  "rounds": ['
    for number, (round_, steps) in enumerate(zip(match.rounds, _rounds(match), strict=True), start=1):
        comma = "," if number < len(match.rounds) else ""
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


def _in_words(step: _Step, match: Match) -> str:
    if not isinstance(step.what, Note):
        names = [
            owner.name if mover == owner else t("{name} (for {owner})", name=mover.name, owner=owner.name)
            for owner, mover in zip(step.owners, step.movers, strict=True)
        ]
        return tell(step.what, match.rules, names, _you(tuple(names)))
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


def _you(names: tuple[str, ...]) -> int | None:
    """A player who is named "You" needs the verbs that go with it."""
    return names.index("You") if "You" in names else None
