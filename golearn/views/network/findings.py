"""The unusual shapes of a report, each with its counts and its places on the board."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import islice

import htpy as h
from markupsafe import Markup

from golearn.network import PLAQUETTES, Network
from golearn.network.bulk import Survey
from golearn.network.measures import ko_rates
from golearn.network.sightings import Place
from golearn.network.unusual import Finding
from golearn.rules import svg
from golearn.views.kit import words
from golearn.views.network.plaquettes import small_board

OPEN, DRAWN, LISTED = 3, 6, 40  # of the shapes in each direction

# Names come from the reader's files: their dollar signs are not formulas.
TEXT = h.p(".tex2jax_ignore.mathjax_ignore", style="overflow-wrap:anywhere")
LINE = "border-top:1px solid #8886;padding:8px 0"
CARD = h.div(".tex2jax_ignore.mathjax_ignore", style=f"{LINE};overflow-wrap:anywhere")
BESIDE = h.div(style="display:flex;gap:12px;align-items:center")
BOARDS = h.div(style="display:flex;flex-wrap:wrap;gap:12px;margin-top:8px")
PLACE = h.div(style="flex:1 1 280px;max-width:360px;font-size:14px")
FOLD = h.summary(style="cursor:pointer;padding:6px 0")


def cards(
    findings: Sequence[Finding], counted: Survey, professionals: Network
) -> Iterable[h.Node]:
    """The first few are open, with boards; the others are folded away."""
    shown = [
        _card(finding, counted, professionals, drawn=rank < DRAWN)
        for rank, finding in enumerate(findings[:LISTED])
    ]
    yield shown[:OPEN]
    if len(findings) > LISTED:
        shown.append(TEXT[f"and {len(findings) - LISTED:,} that are less clear"])
    if len(findings) > OPEN:
        yield h.details[FOLD[f"{len(findings) - OPEN:,} more"], shown[OPEN:]]


def describe(vertex: int, professionals: Network) -> str:
    """A plaquette in words: 'a move on the edge with 2 enemy stones around it'."""
    if ko_rates(professionals)[vertex] > 0.5:
        return "a capture in a ko"
    pattern = PLAQUETTES[vertex]
    where = {0: "", 3: " on the edge", 5: " in the corner"}[pattern.count("#")]
    stones = {"friendly stone": pattern.count("X"), "enemy stone": pattern.count("O")}
    around = [words.count(number, kind) for kind, number in stones.items() if number]
    return f"a move{where} with {words.listing(around or ['no stone'])} around it"


def against(finding: Finding) -> str:
    """'12 times, where the professionals would average 2.5'."""
    expected = f"{finding.expected:,.{0 if finding.expected >= 10 else 1}f}"
    if finding.expected < 0.1:
        expected = "under 0.1"
    times = words.count(finding.played, "time")
    return f"{times}, where the professionals would average {expected}"


def _card(
    finding: Finding, counted: Survey, professionals: Network, drawn: bool
) -> h.Element:
    vertex, network = finding.vertex, counted.network
    title = describe(vertex, professionals).capitalize()
    said = f"Played {against(finding)} in as many moves."
    places = counted.sightings.places.get(vertex, [])
    if places and counted.census.sizes.total() == network.games:
        games = counted.sightings.games[vertex]
        said += f" It comes up in {games:,} of {words.count(network.games, 'game')}."
    picture = h.div(style="flex:none")[Markup(small_board(PLAQUETTES[vertex]))]
    head = BESIDE[picture, h.div[h.strong[f"{title}."], " ", said]]
    return CARD[head, BOARDS[[_place(place, drawn) for place in places]]]


def _place(place: Place, drawn: bool) -> h.Element:
    """The file and the move, under the board as it was just before."""
    game, number = place
    colour, move = game.moves[number - 1]
    label = h.div[f"{game.source}, move {number}: {colour.title()} plays {move}."]
    if not drawn:
        return PLACE[label]
    with warnings.catch_warnings(action="ignore"):  # they were given when it was read
        before, _ = next(islice(game.replay(), number - 1, None))
    return PLACE[svg.draw(before, {move: "cross"}), label]
