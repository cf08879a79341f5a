import random
from dataclasses import replace

import numpy as np
import pytest
from helpers import draw, sample

from golearn import PASS, Rules
from golearn.life import EyeSpace, solve
from golearn.life.enclosure import enclose
from golearn.life.masks import CAPTURED, Masks
from golearn.rules.diagram import symmetries

SWAP = str.maketrans("XO", "OX")


def test_all_164_shapes(reference):
    for shape in reference("eye_shapes"):
        space = EyeSpace.from_shape("/".join(shape["rows"]))
        lines, found = space.position.board.lines, solve(space.position, space.target)
        killing, living = (
            {lines[y + 2][x + 2] for y, x in shape[key]}
            for key in ("killing_moves", "living_moves")
        )
        attack, defence = found.attacker_first, found.defender_first
        saves = {m for m, (result, _) in defence.others.items() if result != "dead"}
        assert found.status.replace("seki", "alive") == shape["status"], shape
        assert (attack.result == "seki") == shape["seki"], shape
        assert set(attack.moves if attack.result == "dead" else ()) == killing, shape
        assert saves | set(defence.moves) == living, shape


@pytest.mark.sampled
def test_shapes_turned_and_mirrored(reference):
    for shape in reference("eye_shapes")[: sample(25, 164)]:
        verdicts = set()
        for form in set(symmetries("/".join(shape["rows"]))):
            space = EyeSpace.from_shape(form)
            p = space.position
            for position in (p, replace(p, black=p.white, white=p.black)):
                found = solve(position, space.target)
                answers = found.attacker_first, found.defender_first
                verdicts.add(tuple((a.result, len(a.moves)) for a in answers))
        assert len(verdicts) == 1, shape


def expected_moves(case):
    """The reference solves each case once for each winner of kos."""
    attacking, result = case["to_move"] == "O", case["expected"]
    if result == ("alive" if attacking else "dead"):
        return []
    mover_wins_kos = result == "ko"
    winner = "attacker" if attacking == mover_wins_kos else "defender"
    return case["by_ko_winner"][winner]["winning_moves"]


@pytest.mark.sampled
def test_the_50_corner_cases_every_way_round(reference):
    cases = reference("corner_cases")
    assert len(cases) == 50
    for number, case in enumerate(cases):
        # Marks travel with the board as it turns: T the target, and m each move.
        cells = [list(row) for row in case["board"]]
        for y, x in expected_moves(case):
            cells[y][x] = "m"
        cells[case["target"][0]][case["target"][1]] = "T"
        forms = list(symmetries("/".join(map("".join, cells))))
        forms = [(form, swap) for swap in ({}, SWAP) for form in forms]
        for form, swap in sample([forms[0], forms[1 + number % 15]], forms):
            position = draw(form.replace("m", ".").replace("T", "X").translate(swap))
            marks = dict(zip(position.board.points, form.replace("/", ""), strict=True))
            [target] = (point for point in marks if marks[point] == "T")
            found = solve(position, target)
            answer = (
                found.attacker_first if case["to_move"] == "O" else found.defender_first
            )
            assert answer.result == case["expected"], case["name"]
            # A defender's moves that only reach seki are among `others`.
            lesser = [m for m, (r, _) in answer.others.items() if r == "seki"]
            moves = answer.moves + (lesser if case["to_move"] == "X" else [])
            if answer.result != "seki" or case["to_move"] == "X":
                assert set(moves) == {p for p in marks if marks[p] == "m"}, case["name"]


@pytest.mark.parametrize("seed", range(10))
def test_the_masks_play_as_position_does(seed):
    rng = random.Random(seed)
    position = draw(
        "......./......./OOOOOO./.XXX.O./..OXXO./XO...O.", rules=Rules("simple")
    )
    masks = Masks(position, enclose(position, "B3"))
    key = masks.key(position)
    while key != CAPTURED and position.outcome() is None:
        moves = masks.moves(np.array([key]), position.to_move == "white")
        options = {
            m.point: m.keys[0] for m in moves if m.keys.size and not m.retakes[0]
        }
        assert set(options) == set(filter(position.is_legal, [*masks.points, PASS]))
        move = rng.choice(list(options))
        position, key = position.play(move), options[move]
        assert key % (1 << 2 * masks.width) == masks.key(position)


def test_each_stated_reply_gets_its_stated_result():
    position = draw("......./OOOOO../XXXXO../...XO../....O..")
    others = solve(position, "A3").defender_first.others
    refuted = {move: reply for move, (r, reply) in others.items() if r == "dead"}
    assert len(refuted) >= 3
    for move, reply in refuted.items():
        after = position.play(move).play(reply)
        assert solve(after, "A3").defender_first.result == "dead"


@pytest.mark.parametrize(
    ("rows", "options", "reason"),
    [
        ("/".join(["." * 9] * 8 + ["X" + "." * 8]), {}, "open"),
        ("......./OOOOO../...XO../XXXXO..", {"budget": 14}, "budget of 14"),
        ("......./OOOO.../...X.../XXXXO..", {"region": "A2 B2 C2"}, "outside the"),
    ],
)
def test_it_never_guesses(rows, options, reason):
    found = solve(draw(rows), "A1", **options)
    for answer in (found.attacker_first, found.defender_first):
        assert (answer.result, answer.moves) == ("unknown", [])
        assert reason in answer.reason


def test_a_given_region_closes_a_leaky_wall():
    position = draw("......./......./......./OOOO.../XXXXOO./...X...")
    assert solve(position, "A2", method="listing").status == "unknown"
    assert solve(position, "A2", "A1 B1 C1 E1").status == "unsettled"


def test_a_small_wall_with_no_liberty_is_still_a_wall():
    space = EyeSpace.from_shape("XX", "corner")
    assert solve(space.position, space.target).status == "dead"
