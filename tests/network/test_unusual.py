"""The test for unusual shapes: its arithmetic, its false alarms and its power."""

import numpy as np
import pytest
from helpers import sample
from scipy.stats import nbinom

from golearn import read_games
from golearn.network import PLAQUETTES, corpora
from golearn.network.unusual import dispersions, least_unusual, tail, unusual

KO = PLAQUETTES.index(".O./O+O/XOX")


def test_tails_agree_with_scipy():
    rng = np.random.default_rng(0)
    for _ in range(300):
        mean, dispersion = 10 ** rng.uniform(-4, 4), 1 + 10 ** rng.uniform(-4, 1)
        count = max(0, round(mean + rng.normal() * 4 * (1 + mean * dispersion) ** 0.5))
        law = nbinom(mean / (dispersion - 1), 1 / dispersion)
        expected = law.sf(count - 1) if count > mean else law.cdf(count)
        assert tail(count, mean, dispersion) == pytest.approx(expected, rel=1e-4, abs=0)


def test_dispersion_is_the_size_of_a_burst_whatever_the_lengths_of_the_games():
    rng = np.random.default_rng(0)
    lengths = rng.integers(50, 400, size=5000)
    columns = [rng.poisson(lengths), rng.poisson(lengths / 200)]
    columns += [4 * rng.poisson(lengths / 800), 0 * lengths]
    found = dispersions(np.column_stack(columns))
    assert found == pytest.approx([1, 1, 4, 1], rel=0.1)


def test_a_burst_of_ko_is_ordinary_and_the_same_of_another_shape_is_not():
    professionals, spread = corpora.load_professionals()
    reference = professionals.played
    twin = min(
        set(range(len(PLAQUETTES))) - {KO},
        key=lambda v: abs(reference[v] - reference[KO]),
    )
    played = np.random.default_rng(0).multinomial(1000, reference / reference.sum())
    played[[KO, twin]] = 28
    [finding] = unusual(played, reference, spread)
    assert (finding.vertex, finding.played) == (twin, 28)
    assert finding.expected == pytest.approx(
        played.sum() * reference[twin] / reference.sum()
    )
    assert unusual(0 * played, reference, spread) == []


def test_the_least_count_that_stands_out_and_a_shape_that_is_missing():
    reference, spread = np.array([2000, 198_000]), np.ones(2)
    least = least_unusual(30, 3000 / 200_000)
    signs = [
        [
            np.sign(f.deviations)
            for f in unusual(np.array([n, 3000 - n]), reference, spread)
        ]
        for n in (0, 30, least - 1, least)
    ]
    assert signs == [[-1], [], [], [1]]


@pytest.fixture(scope="module")
def titles(shared):
    games = read_games(shared / "games" / corpora.TITLES)
    return corpora.counts_by_game(sorted(games, key=lambda game: game.source))


def against_the_rest(titles, size, rng):
    order = rng.permutation(len(titles))
    others = titles[order[size:]]
    return titles[order[:size]].sum(axis=0), others.sum(axis=0), dispersions(others)


@pytest.mark.filterwarnings("ignore::golearn.records.RecordWarning")
class TestOnTitleGames:
    def test_the_shipped_figures_can_be_rebuilt(self, titles):
        professionals, spread = corpora.load_professionals()
        assert professionals.played.tolist() == titles.sum(axis=0).tolist()
        assert spread == pytest.approx(dispersions(titles))

    @pytest.mark.sampled
    @pytest.mark.parametrize("size", [1, 5, 30, 200])
    def test_at_most_one_report_in_twenty_names_a_shape(self, titles, size):
        rng, trials = np.random.default_rng(size), sample(20, 400)
        reports = [unusual(*against_the_rest(titles, size, rng)) for _ in range(trials)]
        assert sum(map(bool, reports)) <= trials / 20

    @pytest.mark.sampled
    def test_a_common_shape_at_three_times_its_rate_is_named(self, titles):
        rng, named = np.random.default_rng(0), []
        for vertex in np.argsort(-titles.sum(axis=0))[: sample(20, 50)]:
            played, *reference = against_the_rest(titles, 30, rng)
            played[vertex] *= 3
            named.append(vertex in [f.vertex for f in unusual(played, *reference)])
        assert np.mean(named) > 0.8
