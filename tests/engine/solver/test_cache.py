import random
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from comet_cards import Round, Rules
from comet_cards.engine.bits import mask_of
from comet_cards.engine.solver import TooLargeError, cache, solve
from comet_cards.engine.solver.cache import TABLES, TablebaseCache
from comet_cards.engine.solver.tablebase import Lead, Shape, Tablebase
from comet_cards.game import COMET, PACK, parse_cards
from tests.helpers import random_positions


def lead(mine, theirs):
    return Lead(mask_of(parse_cards(mine)), mask_of(parse_cards(theirs)), 18, runs=False)


def dealt_leads(count):
    """Deals of the cards up to the eights, and the Comet."""
    cards = [card for card in PACK if card.rank <= 8 or card == COMET]
    deals = (random.Random(seed).sample(cards, len(cards)) for seed in range(count))
    return [lead(deal[::2], deal[1::2]) for deal in deals]


@pytest.fixture
def filled(monkeypatch):
    """The leads for which a table has been filled."""
    roots = []
    monkeypatch.setattr(cache, "Tablebase", lambda root, shape: roots.append(root) or Tablebase(root, shape))
    return roots


def test_a_later_lead_of_either_seat_is_looked_up_and_a_new_gap_is_not(filled):
    tables = TablebaseCache()
    root, gap = lead("AC 3C 4C KS 9D", "2C 5C 7H 8H"), lead("AC 4C KS 9D", "2C 5C 7H 8H")
    for each in (root, lead("AC KS 9D", "2C 7H 8H"), lead("2C 7H", "AC 3C 9D"), gap):
        tables.lead_values(each)
    assert filled == [root, gap]


def test_the_table_used_longest_ago_makes_room(filled):
    a, b, c = dealt_leads(3)
    tables = TablebaseCache(limit=2 * Shape(a).memory)
    for each in (a, b, a, c, a, b):
        tables.lead_values(each)
    assert filled == [a, b, c, b]


def test_a_lead_too_large_is_refused_before_any_work(filled):
    (root,) = dealt_leads(1)
    with pytest.raises(TooLargeError):
        TablebaseCache(limit=Shape(root).memory - 1).lead_values(root)
    assert filled == []


def test_a_failed_fill_gives_its_room_back(monkeypatch):
    (root,) = dealt_leads(1)
    tables = TablebaseCache(limit=Shape(root).memory)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "Tablebase", lambda *_: bytearray(2**62))
        with pytest.raises(MemoryError):
            tables.lead_values(root)
    assert tables.lead_values(root) == TablebaseCache().lead_values(root)


def test_threads_share_one_limit_on_the_memory_of_the_process(monkeypatch):
    leads = [lead(*Round.deal(Rules(players=2), seed).hands) for seed in range(16)]
    tables = TablebaseCache(limit=2 * Shape(leads[0]).memory)
    tables.lead_values(dealt_leads(1)[0])
    process, sizes = psutil.Process(), []

    def measured(root, shape):
        table = Tablebase(root, shape)
        sizes.append(process.memory_info().rss)
        return table

    monkeypatch.setattr(cache, "Tablebase", measured)
    before = process.memory_info().rss
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(tables.lead_values, leads))
    assert len(sizes) == len(leads)
    assert max(sizes) - before < 1.75 * tables.limit


def test_threads_get_the_answers_that_one_would():
    positions = [round_ for seed in range(4) for round_ in list(random_positions(Rules(players=2), seed))[12::3]]
    positions += [Round.deal(Rules(players=2), seed=9)] * 3
    random.Random(0).shuffle(positions)
    TABLES.clear()
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(solve, positions))
    TABLES.clear()
    assert together == [solve(round_) for round_ in positions]
