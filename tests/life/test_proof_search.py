"""The compiled proof-number search, held to the solver that lists every position."""

import random
from itertools import chain

import pytest
from enclosures import random_enclosure
from helpers import draw, sample

from golearn import BLACK, WHITE, Board, Position
from golearn.fast.proof import prover
from golearn.fast.proof.nodes import ALIVE, AT_RISK, DEAD
from golearn.life import EyeSpace, solve
from golearn.life.enclosure import enclose
from golearn.life.fight import Fight
from golearn.life.proof.area import sealed_area
from golearn.life.proof.reading import Reading
from golearn.life.walls import weak_chains

pytestmark = pytest.mark.sampled


def every_way_round(position):
    """All sixteen forms of a position, each with where its points have gone."""
    lines = [list(line) for line in position.board.lines]
    for _ in range(4):
        lines = [list(column) for column in zip(*reversed(lines), strict=True)]
        board = Board.grid(len(lines[0]), len(lines))
        for form in (lines, lines[::-1]):
            places = dict(zip(chain(*form), board.points, strict=True))
            black = frozenset(map(places.get, position.black))
            white = frozenset(map(places.get, position.white))
            yield Position(board, black, white), places
            yield Position(board, white, black), places


def assert_methods_agree(position, target, number):
    """On the result of every first move, with the search given another form."""
    listed = solve(position, target, method="listing")
    form, places = list(every_way_round(position))[number % 16]
    proved = solve(form, places[target], method="proof")
    assert set(proved.region) == set(map(places.get, listed.region)), number
    for side in ("attacker_first", "defender_first"):
        old, new = getattr(listed, side), getattr(proved, side)
        assert new.result == old.result, number
        assert new.attacker_starts_ko == old.attacker_starts_ko, number
        assert set(new.moves) == set(map(places.get, old.moves)), number
        results = {places[move]: said[0] for move, said in old.others.items()}
        assert {m: said[0] for m, said in new.others.items()} == results, number


def test_the_reference_shapes(reference):
    for number, shape in list(enumerate(reference("eye_shapes")))[:: sample(8, 1)]:
        space = EyeSpace.from_shape("/".join(shape["rows"]))
        assert_methods_agree(space.position, space.target, number)


def test_the_reference_corners(reference):
    for number, case in list(enumerate(reference("corner_cases")))[:: sample(4, 1)]:
        position = draw("/".join(case["board"]))
        y, x = case["target"]
        assert_methods_agree(position, position.board.lines[y][x], number)


def test_the_reference_kos(reference):
    for number, case in list(enumerate(reference("ko_cases")))[:: sample(4, 1)]:
        assert_methods_agree(draw("/".join(case["board"])), case["target"], number)


def sealed_enclosures(total, most_empty=8):
    seed = 0
    while total:
        position, target = random_enclosure(seed, most_empty)
        if not weak_chains(position, enclose(position, target)):
            yield seed, position, target
            total -= 1
        seed += 1


def test_random_sealed_positions():
    for seed, position, target in sealed_enclosures(sample(20, 1000)):
        assert_methods_agree(position, target, seed)


def check_many_positions(position, target, rng, total):
    """One search's memory serves them all, so a result that was wrongly carried from
    one path or zone to another would show. Kos are chosen above their share."""
    enclosure = enclose(position, target)
    fight = Fight(position, enclosure, 10**6)
    reading = Reading(position, sealed_area(position, enclosure), 10**9)
    results = set()
    while total > 0:
        key, mover = fight.key(position), rng.choice([BLACK, WHITE])
        state = reading.state(position, mover)
        for _ in range(12):
            expected = fight.result(key, mover)
            assert reading.result(state, 10**6) == expected, state
            starts = reading.attacker_starts_ko(state, 10**6)
            assert starts == fight.attacker_starts_ko(key, mover), state
            results.add(expected)
            total -= 1
            if fight.is_captured(key):
                break
            keys, states = fight.successors(key, mover), reading.successors(state)
            assert list(keys) == list(states)
            mover = WHITE if mover == BLACK else BLACK
            weights = [
                8 if fight.result(k, mover) == "ko" else 1 for k in keys.values()
            ]
            [move] = rng.choices(list(keys), weights)
            key, state = keys[move], states[move]
    return results


def full_of_kos(seed):
    """A chain round a strip along the side, whose stones are mostly in ko shapes."""
    rng = random.Random(seed)
    while True:
        width, mouth = rng.randint(4, 5), rng.choice("XO.")
        upper = "".join(rng.choices("XO.", [3, 3, 1], k=width))
        lower = "".join(rng.choices("XO.", [2, 2, 3], k=width))
        rows = ["", "O" * (width + 2), "X" * (width + 1) + "O"]
        rows += [upper + "XO", lower + mouth + "O"]
        try:
            return draw("/".join(row.ljust(10, ".") for row in rows)), "A3"
        except ValueError:  # a chain has no liberty
            continue


def test_fights_full_of_kos():
    results = set()
    for seed in range(sample(25, 1000)):
        results |= check_many_positions(*full_of_kos(seed), random.Random(seed), 40)
    assert results == {"dead", "ko", "seki", "alive"}


def test_positions_deep_in_random_fights():
    results = set()
    for seed, position, target in sealed_enclosures(sample(8, 300), most_empty=9):
        results |= check_many_positions(position, target, random.Random(seed), 100)
    assert results >= {"dead", "seki", "alive"}


def test_a_table_that_forgets_changes_no_result(monkeypatch):
    monkeypatch.setattr(prover, "SMALLEST_TABLE", 64)
    monkeypatch.setattr(prover, "LARGEST_TABLE", 64)
    for seed in range(sample(3, 30)):
        check_many_positions(*full_of_kos(seed), random.Random(seed), 10)


def test_a_region_too_large_to_list_is_searched():
    space = EyeSpace.from_shape("XXXXXXX/XXXXXXX", "edge")
    assert solve(space.position, space.target, method="listing").status == "unknown"
    assert solve(space.position, space.target).status == "alive"


@pytest.mark.parametrize("question", [DEAD, AT_RISK, ALIVE])
def test_a_search_keeps_to_its_nodes_and_can_be_resumed(question):
    line = [(2 << n | 1 << n >> 1) % (1 << 10) for n in range(10)]
    search = prover.Prover(line, wall=0, exits=0)
    start = prover.State(defenders=1, attackers=0, attacking=False)
    assert (search.prove(start, question, 2), search.expanded) == (None, 2)
    fresh = prover.Prover(line, wall=0, exits=0).prove(start, question, 10**6)
    assert search.prove(start, question, 10**6).mover_wins == fresh.mover_wins
