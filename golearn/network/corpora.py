"""The networks that ship with the package, and how they were counted.

The records are not ours to pass on, so only their counts are here. To count them
again from a folder with the three archives named below:

    python -m golearn.network FOLDER
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePath

import numpy as np

from golearn.network import storage
from golearn.network.counts import SIZE, Counts, Network, build_network
from golearn.network.links import LinkRule
from golearn.network.spectrum import Reals
from golearn.network.unusual import dispersions
from golearn.records import Record, read_games

DATA = Path(__file__).parent / "data"
TITLES, AMATEURS = "title-matches.tar.gz", "KGS-2006-19-10388-.tar.gz"
EARLY_AMATEURS = "KGS-2003-19-7582-.tar.gz"
FOLDERS = {
    "honinbo": ("Honinbo",),
    "meijin": ("Meijin", "OMeijin"),
    "judan": ("Judan",),
    "kisei": ("Kisei",),
}
PROFESSIONALS = (*FOLDERS, "recent")  # every title game: what a report compares with
DISPERSIONS = DATA / "dispersions.npz"
VARIANTS = ("shuffled", "next", "d2", "d3", "d5", "d6")
NAMES = (*FOLDERS, "amateur", "recent", "fitting", *(f"honinbo-{v}" for v in VARIANTS))
ORIGINS = {
    "amateur": "The first 4,000 games of u-go.net's 2006 KGS archive",
    "recent": "Title games after 2000, from Andries Brouwer's collection",
    "fitting": "Title games up to 2000, from Andries Brouwer's collection, and "
    "u-go.net's KGS archives of 2003 and 2006",
}


def load_corpus(name: str = "honinbo") -> Network:
    """A network counted on real games, with distance 4 and the link rule "first".

    The names are "honinbo", "meijin", "judan" and "kisei" (title games up to 2000),
    "recent" (those after 2000), "amateur", and "fitting" (all that the engine learned
    from). Its `origin` says more. "honinbo-shuffled" is a control, "honinbo-d2" to
    "honinbo-d6" have other distances, and "honinbo-next" the other rule.

    >>> load_corpus("honinbo").games
    305
    """
    name = "honinbo" if name == "honinbo-d4" else name
    if name not in NAMES:
        raise ValueError(f"no corpus is named {name!r}; choose from {', '.join(NAMES)}")
    return storage.load_network(DATA / f"{name}.npz")


@cache
def load_professionals() -> tuple[Network, Reals]:
    """The network of all the title games, and each plaquette's dispersion in them."""
    first, *others = map(load_corpus, PROFESSIONALS)
    with np.load(DISPERSIONS, allow_pickle=False) as file:
        return sum(others, first), file["dispersions"]


def save_dispersions(corpora: dict[str, list[Record]]) -> None:
    """Replace the dispersions that ship with the package."""
    games = [game for name in PROFESSIONALS for game in corpora[name]]
    found = dispersions(counts_by_game(games))
    np.savez_compressed(DISPERSIONS, format=1, dispersions=found)


def counts_by_game(games: Iterable[Record]) -> Counts:
    """A row for each game: how often each plaquette was played in it."""
    from golearn.network.replay import stones_array  # numba is slow to import

    rows = []
    for game in games:
        _, _, vertices, _, _ = stones_array(game).T
        rows.append(np.bincount(vertices, minlength=SIZE))
    return np.array(rows, dtype=np.int64)


def read_corpora(folder: Path) -> dict[str, list[Record]]:
    """The games of each corpus, in the order of their file names. Weights may be
    fitted only on "fitting", so that "recent" is left to test them on."""
    titles, amateurs, older = (
        sorted(read_games(folder / archive), key=lambda game: game.source)
        for archive in (TITLES, AMATEURS, EARLY_AMATEURS)
    )
    early = [game for game in titles if game.year is not None and game.year <= 2000]
    return {
        name: [game for game in early if PurePath(game.source).parts[-3] in folders]
        for name, folders in FOLDERS.items()
    } | {
        "amateur": amateurs[:4000],
        "recent": [game for game in titles if (game.year or 0) > 2000],
        "fitting": early + amateurs + older,
    }


def count_corpus(name: str, corpora: dict[str, list[Record]]) -> Network:
    """Count a corpus afresh."""
    base, _, variant = name.partition("-")
    origin = f"{base.title()} title games up to 2000, from Andries Brouwer's collection"
    origin, shuffle = ORIGINS.get(base, origin), variant == "shuffled"
    if shuffle:
        origin += ", with each game's moves shuffled (seed 0)"
    distance = int(variant[1:]) if variant.startswith("d") else 4
    link: LinkRule = "next" if variant == "next" else "first"
    network = build_network(corpora[base], distance, link, shuffle=shuffle, seed=0)
    return replace(network, origin=origin)
