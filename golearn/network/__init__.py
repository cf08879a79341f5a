"""Go as a network of moves, after Georgeot and Giraud (arXiv:1105.2470).

Read `plaquettes` for the vertices, `links` for the edges, `counts` for the network
that a set of games adds up to, and `spectrum` for what its Google matrix shows.
`corpora` loads the networks that ship with the package. `replay` and `bulk` count
many games fast, and `rates` and `prediction` ask what the counts can foretell.
`krylov` helps to find a few eigenvectors without all the rest. For a report on
someone's games, `unusual` picks out shapes and `sightings` says where they were.
"""

from golearn.fast.rates import Rates, load_rates
from golearn.network.bulk import read_network
from golearn.network.corpora import load_corpus
from golearn.network.counts import Network, build_network
from golearn.network.measures import clustering, zipf_slope
from golearn.network.plaquettes import PLAQUETTES, plaquette
from golearn.network.spectrum import cheirank, eigenpairs, google_matrix, hits, pagerank
from golearn.network.storage import load_network, save_network

__all__ = [
    "PLAQUETTES",
    "Network",
    "Rates",
    "build_network",
    "cheirank",
    "clustering",
    "eigenpairs",
    "google_matrix",
    "hits",
    "load_corpus",
    "load_network",
    "load_rates",
    "pagerank",
    "plaquette",
    "read_network",
    "save_network",
    "zipf_slope",
]
