import base64
import json
import random
import zlib
from dataclasses import replace

import pytest

from comet_cards import Match, Rules
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.duplicate.links import MAX_PAYLOAD, MAX_ROUNDS, challenge_from, read_payload, write_payload
from comet_cards.duplicate.packing import LinkError
from comet_cards.duplicate.parting import parting, tell_parting
from comet_cards.game import Note, Round, write_cards
from tests.helpers import ALL_RULES, NAMES, ROOT, played_match

SAMPLES = json.loads((ROOT / "tests" / "duplicate" / "samples" / "links-v1.json").read_text("utf-8"))
CODE = SAMPLES[0]["code"]
MATCH = played_match(Rules(rounds=2), 1)


def checked(code):
    challenge = read_payload(code)
    return challenge, list(challenge.checked_rounds())


def signed(data):
    return "1-" + base64.b32encode(data + zlib.crc32(data).to_bytes(4)).decode().rstrip("=")


def unsigned(code):
    letters = code[2:].upper()
    return base64.b32decode(letters + "=" * (-len(letters) % 8))[:-4]


@pytest.mark.parametrize("sample", SAMPLES, ids=["a match", "a daily deal"])
def test_a_version_1_link_opens_whole(sample):
    challenge, rounds = checked(sample["code"])
    assert (challenge.name, challenge.seat, challenge.assisted) == (sample["name"], sample["seat"], sample["assisted"])
    assert (list(challenge.levels), deal_set(sample["code"]).key) == (sample["levels"], sample["key"])
    assert {field: getattr(challenge.rules, field) for field in sample["rules"]} == sample["rules"]
    for round_, kept in zip(rounds, sample["rounds"], strict=True):
        assert [write_cards(hand) for hand in round_.dealt.hands] == kept["hands"]
        assert (write_cards(round_.dealt.stock), " ".join(map(str, round_.moves))) == (kept["stock"], kept["moves"])
    assert write_payload(challenge) == sample["code"]


def test_any_match_comes_back_from_its_link():
    for seed, rules in enumerate(ALL_RULES):
        match = played_match(replace(rules, target=30, first_lead=("rotate", "cut")[seed % 2]), seed)
        sent = challenge_from(match, seed % rules.players, "🂡" * 32, range(len(match.rounds)))
        challenge, rounds = checked(write_payload(sent))
        assert challenge == sent
        assert [(r.dealt, r.history) for r in rounds] == [(r.dealt, r.history) for r in match.rounds]


@pytest.mark.parametrize("typed", [CODE.upper(), f" {CODE[:40]}\r\n{CODE[40:]}\n", CODE + ".", CODE + ")!"])
def test_what_a_message_does_to_a_link_changes_nothing(typed):
    assert deal_set(typed) == deal_set(CODE)


@pytest.mark.parametrize("after", ["?utm_source=x", "&fbclid=x", "”", " see you at 8", " à toi", "\nx", "beat that"])
def test_what_follows_a_code_of_any_length_is_left_out(after):
    for letters in range(1, 6):
        sent = replace(read_payload(CODE), name="N" * letters)
        assert read_payload(write_payload(sent) + after) == sent


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("", "damaged"),
        ("1-", "damaged"),
        ("0" + CODE[1:], "damaged"),
        ("2" + CODE[1:], "newer Comet"),
        ("2-New_Format", "newer Comet"),
        ("1-" + "a" * MAX_PAYLOAD, "too long"),
        ("2027-02-30", "is not a date"),
        (signed(b"\x02\x1b[" + unsigned(CODE)[5:]), "damaged"),
        (signed(unsigned(CODE) + b"\0" * MAX_ROUNDS), "damaged"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_code_is_refused_with_the_cause(code, message):
    with pytest.raises(LinkError, match=message):
        deal_set(code)


def test_a_link_that_is_cut_short_or_mistyped_anywhere_is_refused():
    for at in range(2, len(CODE) - 1):
        for code in (CODE[:at], CODE[:at] + ("a" if CODE[at] != "a" else "b") + CODE[at + 1 :]):
            with pytest.raises(LinkError, match="damaged or cut short"):
                read_payload(code)


def test_a_forged_link_is_refused_or_holds_a_match_that_the_referee_accepts():
    rng, accepted = random.Random(1), 0
    honest = [*(sample["code"] for sample in SAMPLES), write_payload(challenge_from(MATCH, 0, "North", range(2)))]
    for _ in range(1500):
        data = unsigned(rng.choice(honest))
        at = rng.randrange(len(data))
        try:
            challenge, rounds = checked(signed(data[:at] + rng.randbytes(rng.choice([0, 1, 1, 1, 3])) + data[at + 1 :]))
        except LinkError:
            continue
        match = Match.from_deal(challenge.rules, NAMES[: challenge.rules.players], rounds[0].dealt)
        for number, round_ in enumerate(rounds):
            match = (match.next_round(round_.dealt) if number else match).advanced_to(round_)
        assert match.winners
        accepted += 1
    assert 50 < accepted < 750


def test_rounds_whose_start_does_not_move_left_are_refused():
    challenge = challenge_from(MATCH, 0, "North", range(2))
    with pytest.raises(LinkError):
        checked(write_payload(replace(challenge, packed_rounds=challenge.packed_rounds[::-1])))


def test_too_many_rounds_make_no_link():
    with pytest.raises(LinkError, match="200 rounds at most"):
        challenge_from(MATCH, 0, "North", range(MAX_ROUNDS + 1))


def test_the_key_follows_the_cards_and_the_seat_and_not_the_sender():
    def key(seat, name, indexes):
        return deal_set(write_payload(challenge_from(MATCH, seat, name, indexes))).key

    assert key(0, "North", range(2)) == key(0, "Other", range(2))
    assert len({key(0, "North", range(2)), key(1, "North", range(2)), key(0, "North", range(1))}) == 3


@pytest.mark.parametrize(
    ("own", "other", "said"),
    [
        ("4H", "4H", "You and Zoë played this round alike."),
        ("4H", "KS", "You led the 4♥ where Zoë led the K♠."),
        ("9D", "KS", "You played the Comet where Zoë played the K♠."),
        ("AC 2C pass pass pass", "AC 2C pass pass 9D", "You passed where Zoë played the Comet."),
        ("AC 2C pass pass 9D", "AC 2C pass pass pass", "You played the Comet where Zoë passed."),
        ("4H 5H 2C", "4H 5H 3C", "It was an opponent who first played differently against Zoë."),
    ],
)
def test_a_parting_is_told(own, other, said):
    def after(moves):
        round_ = Round.from_hands(Rules(), ["AC 4H KS 9D", "2C 3C 5H", "AS", "AD"])
        for move in moves.split():
            round_ = round_.play(move)
        return round_

    assert tell_parting(parting(after(own), after(other)), 0, "Zoë") == said


def test_a_hint_marks_its_own_round_and_practice_marks_every_round():
    def assisted(kind):
        match = replace(MATCH, notes=(Note(kind, 0, 0, 0),))
        return [challenge_from(match, 0, "North", range(index, index + 1)).assisted for index in (0, 1)]

    assert (assisted("hint"), assisted("practice")) == ([True, False], [True, True])
