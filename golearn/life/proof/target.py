"""Which chain is a problem about?"""

from golearn.life.answers import Unsolved
from golearn.life.enclosure import enclose
from golearn.life.proof.area import Survey
from golearn.life.proof.printed import choose_area
from golearn.life.proof.reading import Reading
from golearn.rules import BLACK, WHITE, Position
from golearn.rules.game import Point, Points

ROOMY = 8  # liberties; a chain with more is likelier to be the wall
CANDIDATES = 6  # the most chains to look into
GLANCE = 40_000  # nodes for each


def find_target(position: Position, budget: int) -> Point:
    """A stone of the largest chain, in the largest group that is shut in. A chain is
    passed over if a short search shows that it does not matter who moves first."""
    survey = Survey(position)
    shut_in = [chain for chain in survey.chains if not survey.is_free(chain)]

    def rank(chain: Points) -> tuple[bool, int, int]:
        is_cramped = len(survey.liberties[chain]) <= ROOMY
        return is_cramped, len(survey.group(chain)), len(chain)

    shut_in.sort(key=rank, reverse=True)
    settled = []
    for chain in shut_in[:CANDIDATES]:
        stone = position.board.ordered(chain)[0]
        try:
            area = choose_area(position, stone, enclose(position, stone))
        except Unsolved:
            continue
        if not _is_settled(Reading(position, area, min(budget, GLANCE)), position):
            return stone
        settled.append(stone)
    if not settled:
        raise ValueError("no group is shut in, so there is no problem to solve")
    return settled[0]


def _is_settled(reading: Reading, position: Position) -> bool:
    starts = [reading.state(position, side) for side in (BLACK, WHITE)]
    reading.settle(starts, reading.budget)
    return reading.known(starts[0]) == reading.known(starts[1]) != "unknown"
