"""What the search stepper says and tabulates when it follows PUCT."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

import htpy as h

from golearn.rules import Position
from golearn.rules.game import Move
from golearn.search import Node, uct
from golearn.search.priors import Score, scores
from golearn.views.kit import words
from golearn.views.search.nodes import move_between, path_to, where

PHASES = ("select", "expand", "judge", "back up")
HEADINGS = ("move", "prior P", "visits n", "value Q", "+ bonus U", "= score")
ROWS = 5  # the likeliest moves, which are listed whether they have been tried or not
KEY = "Discs show the priors, in percent. A value in brackets is a guess: no visit yet."


def descent(leaf: Node, c: float) -> Iterator[tuple[Node, Move, str]]:
    """Each choice on the way down: where it is made, the move, and the reason."""
    for parent, child in pairwise(path_to(leaf)):
        yield parent, child.move, _choice(parent, child.move, c)
    if leaf.game.outcome() is None:
        found = scores(leaf, c)
        best = max(found, key=lambda move: found[move].total)
        yield leaf, best, f"{_choice(leaf, best, c)} It is untried, so we stop here."


def _choice(node: Node, move: Move, c: float) -> str:
    score = words.signed(scores(node, c)[move].total, 2)
    mover = node.game.to_move.title()
    return f"{mover}'s highest score {where(node)} is {move}'s, with {score}."


def narrate(event: uct.Event) -> str:
    """What to say of any phase but the first."""
    node = event.node
    if event.phase == "back up":
        black = words.signed(event.result, 2)
        white = words.signed(-event.result, 2)
        say = f"Black's moves add {black} to their totals, and White's add {white}."
        return f"Each node on the path gains a visit. {say}"
    if event.phase == "rollout":
        return verdict(node)
    if node.parent and not node.visits:
        return f"That move becomes a new node. {move_between(node.parent, node)}"
    return "The game has ended here, so there is nothing to add."


def verdict(node: Node) -> str:
    """What the judge made of this node."""
    if node.game.outcome() is not None:
        return f"The game is over. {words.final_count(cast(Position, node.game))}."
    say = f"The judge values this position at {words.signed(node.value, 2)} for Black"
    if not node.priors:
        return f"{say}, and has no opinion of the moves."
    return f"{say}, and gives a prior to each of {node.game.to_move.title()}'s moves."


def table(node: Node, chosen: Move | None, c: float) -> h.Element:
    """The scores of the moves that are likely, tried or chosen, the likeliest first."""
    found = scores(node, c)
    ranked = sorted(found, key=lambda move: -found[move].p)
    listed = [m for m in ranked if m in ranked[:ROWS] or found[m].n or m == chosen]
    rows = [
        h.tr(class_={"gl-now": move == chosen})[_cells(move, found[move])]
        for move in listed
    ]
    if others := len(ranked) - len(listed):
        untried = words.count(others, "less likely move")
        rows.append(h.tr[h.td(colspan=len(HEADINGS))[f"{untried}, not yet tried"]])
    caption = h.caption[f"{node.game.to_move.title()}'s choices {where(node)}"]
    return h.table[caption, h.tr[[h.th[text] for text in HEADINGS]], rows]


def _cells(move: Move, score: Score) -> list[h.Element]:
    value = words.signed(score.q, 2)
    texts = [
        str(move),
        f"{score.p:.2f}",
        str(score.n),
        value if score.n else f"({value})",
        f"{score.u:.2f}",
        words.signed(score.total, 2),
    ]
    return [h.td[text] for text in texts]
