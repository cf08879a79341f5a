"""Comments, marks and variations: written for sgfmill to read, and read back."""

import random
import re
import warnings
from dataclasses import replace

import pytest
from sgfmill import sgf

from golearn import PASS, Position, read_games
from golearn.records import Note, Record, Variation, to_sgf

BOARD = Position.empty(7).board
AWKWARD = ["]", "[", "\\", "\\]", "\\\n", ":", "\n", "\r\n", "\t", " ", ")", "(", ";"]
AWKWARD += ["(;GM[1]SZ[9]", ";B[aa]", "CA[gbk]", "表", "ソ", "é", "🙂", "<b>", "x" * 90]
SYMBOLS = {"triangle": "TR", "cross": "MA", "ring": "CR", "□": "SQ"}


def awkward(rng):
    return "".join(rng.choices(AWKWARD, k=rng.randint(1, 8)))


def as_sgf_keeps(text):
    return text.replace("\r\n", "\n").replace("\t", " ")


def random_line(rng, depth, first=1):
    moves = rng.choices([*BOARD.points, PASS], k=rng.randint(1, 6))
    notes = {}
    for number in range(first, len(moves) + 1):
        if rng.random() < 0.6:
            points = rng.sample(BOARD.points, rng.randint(0, 3))
            marks = {p: rng.choice([*SYMBOLS, "A", "a:]\\", "12"]) for p in points}
            count = rng.randint(0, 2) if depth and number else 0
            lines = [random_line(rng, depth - 1) for _ in range(count)]
            notes[number] = Note(awkward(rng), marks, lines)
    return Variation(moves, notes)


def name(spot):
    return PASS if spot is None else f"{'ABCDEFG'[spot[1]]}{spot[0] + 1}"


def said(node):
    """A node's comment and marks, as sgfmill reads them."""
    stated = {key: node.get(key) for key in node.properties()}
    marks = {name(spot): label for spot, label in stated.get("LB", [])}
    for symbol, key in SYMBOLS.items():
        marks |= {name(spot): symbol for spot in stated.get(key, [])}
    return stated.get("C", ""), marks


def found(node):
    colour, spot = node.get_move()
    return colour, name(spot), *said(node), [found(child) for child in node]


def expected(line, colour, number=1):
    """The same for the move of this number, and for all that could replace it."""
    if number > len(line.moves):
        return []
    note = line.notes.get(number, Note())
    rest = expected(line, "w" if colour == "b" else "b", number + 1)
    own = colour, line.moves[number - 1], as_sgf_keeps(note.comment), note.marks, rest
    return [own, *(node for v in note.variations for node in expected(v, colour))]


def test_sgfmill_reads_random_trees_and_so_do_we(read):
    for seed in range(150):
        rng = random.Random(seed)
        line, colour = random_line(rng, 3, first=0), rng.choice(["black", "white"])
        start = replace(Position.empty(7), to_move=colour)
        game = Record.from_moves(start, line.moves).annotated(line.notes)
        root = sgf.Sgf_game.from_bytes(data := to_sgf(game)).get_root()
        opening = line.notes.get(0, Note())
        assert said(root) == (as_sgf_keeps(opening.comment), opening.marks)
        assert [found(child) for child in root] == expected(line, colour[0])

        with warnings.catch_warnings(action="error"):
            [again] = read(data)
        assert again.moves == game.moves
        for number, note in line.notes.items():
            kept = Note(as_sgf_keeps(note.comment).strip(), note.marks)
            assert again.notes.get(number, Note()) == kept


def test_a_record_keeps_its_facts_and_its_own_notes(read):
    [game] = read(
        "(;SZ[9]HA[2]AB[cc][gg]PB[Ann]BR[3k]EV[Club \\] night]DT[2020-03-04]RE[W+Time]"
        ";W[ee]C[Hers]TR[cc][zz]LB[dd:a][bad];AE[cc]AW[aa];W[ef];B[];PL[B])"
    )
    noted = game.annotated({1: Note("Ours", {"a1": 0.9, "A2": -0.6, "A3": 0.1})})
    theirs = sgf.Sgf_game.from_bytes(to_sgf(noted, AP="golearn:1"))
    root, first, *_ = theirs.get_main_sequence()
    facts = [root.get(key) for key in ("PB", "BR", "EV", "DT", "RE", "HA")]
    assert facts == ["Ann", "3k", "Club ] night", "2020-03-04", "W+Time", 2]
    assert not root.has_property("KM")
    assert said(first) == ("Hers\n\nOurs", {"C7": "triangle", "D6": "a"})
    assert (first.get("TB"), first.get("TW")) == ({(0, 0)}, {(1, 0)})
    assert read(to_sgf(game)) == [game]
    assert b"RE[B+]" in to_sgf(replace(game, winner="black"))


def test_marks_are_written_in_the_boards_order(read):
    [game] = read("(;SZ[9]SQ[cc][aa:bb])")
    assert b"SQ[aa][ba][ab][bb][cc]" in to_sgf(game)


def test_a_variation_on_every_move_of_a_long_game(read):
    game = Record.from_moves(Position.empty(7), [PASS] * 3000)
    note = Note(variations=[Variation("A1")])
    data = to_sgf(game.annotated(dict.fromkeys(range(1, 3001), note)))
    assert read(data)[0].moves == game.moves


def test_real_records_are_written_as_they_were_read(shared, read, quiet):
    def essence(game):
        boards = [(p.black, p.white, p.to_move) for p in game.positions()]
        return boards, game.moves, replace(game, source="", _steps=(), _turn=None)

    games = list(read_games(shared / "records", on_skip=lambda _: None))
    assert len(games) > 30
    for game in games:
        [again] = read(to_sgf(game))
        assert essence(again) == essence(game), game.source


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ({3: Note()}, "notes go on moves 0 to 2, not on 3"),
        ({1: "good"}, "move 1 needs a Note"),
        ({0: Note(variations=[Variation("A1")])}, "0 is no move"),
        ({1: Note(variations=[Variation([])])}, "at least one move"),
        ({1: Note(variations=[["A1"]])}, "expected a Variation"),
        ({1: Note(variations=[Variation("A1", {0: Note()})])}, "moves 1 to 1"),
        ({1: Note(variations=[Variation("K10")])}, "'K10' is not a point"),
        ({1: Note(marks={"K10": "A"})}, "'K10' is not a point"),
    ],
)
def test_notes_that_fit_nowhere_are_refused(notes, words):
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        Record.from_moves(Position.empty(7), "C3 D4").annotated(notes)
