"""What is stored beside a match's record, so that lists and results need not replay it."""

from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from comet_cards.game import Match, Rules


@dataclass(frozen=True, slots=True)
class StoredSummary:
    names: tuple[str, ...]
    bots: tuple[str | None, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    round_winners: tuple[int, ...]
    assisted: bool
    practice: bool
    rules: Rules


_SUMMARY = TypeAdapter(StoredSummary)


def summary_text(match: Match) -> str:
    summary = StoredSummary(
        names=match.names,
        bots=tuple(owner.bot for owner in match.owners),
        totals=match.totals,
        winners=match.winners,
        round_winners=tuple(winner for round_ in match.rounds if (winner := round_.winner) is not None),
        assisted=match.assisted,
        practice=any(note.kind == "practice" for note in match.notes),
        rules=match.rules,
    )
    return _SUMMARY.dump_json(summary).decode()


def read_summary(text: str) -> StoredSummary | None:
    """None if it is damaged."""
    try:
        return _SUMMARY.validate_json(text)
    except ValidationError:
        return None
