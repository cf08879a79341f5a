"""Rebuild the shipped counts: python -m golearn.network FOLDER"""

import argparse
from pathlib import Path

from tqdm import tqdm

from golearn.fast.rates import save_rates
from golearn.network import corpora, rates, storage
from golearn.records import RecordError

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m golearn.network", description=__doc__)
    archives = corpora.TITLES, corpora.AMATEURS, corpora.EARLY_AMATEURS
    parser.add_argument("folder", type=Path, help=f"holds {', '.join(archives)}")
    folder = parser.parse_args().folder
    try:
        games = corpora.read_corpora(folder)
        save_rates(rates.measure_rates(games["fitting"]))
        corpora.save_dispersions(games)
    except RecordError as error:
        raise SystemExit(str(error)) from None
    for name in tqdm(corpora.NAMES):
        storage.save_network(
            corpora.count_corpus(name, games), corpora.DATA / f"{name}.npz"
        )
