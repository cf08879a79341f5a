"""Saving, adding, sharing out and reporting on the networks of whole collections."""

import dataclasses
import json
import zipfile
from datetime import UTC, datetime

import joblib
import numpy as np
import pytest
from helpers import wild_game

from golearn import Position, read_games
from golearn.cli import main
from golearn.network import (
    build_network,
    bulk,
    load_corpus,
    load_network,
    read_network,
    save_network,
)
from golearn.records import RecordError, RecordWarning
from golearn.records.writing import to_sgf
from golearn.views import ReportUploader


def same(a, b):
    np.testing.assert_equal(dataclasses.asdict(a), dataclasses.asdict(b))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "BATCH_BYTES", 1000)
    (folder := tmp_path / "games").mkdir()
    for seed in range(12):
        moves = [move for _, move, _ in wild_game(Position.empty(7), seed, 60)]
        (folder / f"{seed}.sgf").write_bytes(to_sgf(Position.empty(7), moves))
    return folder


@pytest.mark.parametrize("jobs", [1, 2])
def test_jobs_change_nothing_and_lose_no_report(folder, jobs):
    (folder / "twice.sgf").write_text("(;SZ[7];B[aa];B[bb])")
    with pytest.warns(RecordWarning):
        expected = build_network(read_games(folder))
    (folder / "cut.sgf").write_text("(;B[aa];W[")
    (folder / "line.sgf").write_text("(;SZ[5:1];B[aa])")
    skipped = []
    with pytest.warns(RecordWarning, match="twice in a row"):
        same(read_network(folder, jobs=jobs, on_skip=skipped.append), expected)
    assert [str(e).split(".sgf")[0][-3:] for e in skipped] == ["cut", "ine"]
    with pytest.raises(RecordError, match="cut off"):
        read_network(folder / "cut.sgf", jobs=jobs)


@pytest.mark.parametrize("jobs", [1, 2])
def test_repeats_and_mixed_boards_are_reported_with_their_counts(folder, jobs):
    with zipfile.ZipFile(folder / "all.zip", "w") as archive:
        for name in ("0.sgf", "1.sgf"):
            text = (folder / name).read_text()
            archive.writestr(name, text.replace("(;", "(;C[Saved again]\r\n"))
    (folder / "big.sgf").write_text("(;B[aa])")
    with pytest.warns(RecordWarning) as caught:
        assert read_network(folder, jobs=jobs).games == 15
    repeats, sizes = (str(warning.message) for warning in caught)
    assert "2 of the 15 games" in repeats
    assert "all.zip/1.sgf repeats" in repeats
    assert "14 on 7x7, 1 on 19x19" in sizes


def test_the_same_call_on_a_dask_cluster(folder):
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        LocalCluster(host="127.0.0.1", **options) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        network = read_network(folder, jobs=2)
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) > 1
    same(network, build_network(read_games(folder)))


def test_networks_add_up_and_survive_saving(folder, tmp_path):
    games = list(read_games(folder))
    save_network(build_network(games[:5]) + build_network(games[5:]), tmp_path / "n")
    same(load_network(tmp_path / "n"), build_network(games))
    with pytest.raises(ValueError, match=r"distance 4.*distance 2"):
        build_network(games) + build_network(games, 2)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    save_network(load_corpus(), path := tmp_path / "n.npz")
    monkeypatch.setattr("pathlib.Path.write_bytes", full)
    with pytest.raises(ValueError, match="No space"):
        save_network(load_corpus("kisei"), path)
    assert (load_network(path).games, list(tmp_path.iterdir())) == (305, [path])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"about": '{"format": 2}'}, "needs a newer golearn"),
        ({"about": "[]"}, "not a saved network"),
        ({"played": np.array([{}], dtype=object)}, "allow_pickle=False"),
        ({"played": np.zeros(5, int)}, "wrong length"),
        ({"captures": np.full(1107, -1)}, "must hold counts"),
        ({"link_gaps": [10**7], "link_weights": [1]}, "damaged"),
        ({"padding": np.zeros(10**7)}, "too large"),
    ],
)
def test_a_bad_saved_file_is_refused(tmp_path, change, words):
    save_network(load_corpus(), path := tmp_path / "n.npz")
    whole = path.read_bytes()
    np.savez_compressed(path, **dict(np.load(path)) | change)
    with pytest.raises(ValueError, match=words):
        load_network(path)
    path.write_bytes(whole[:-99])
    with pytest.raises(ValueError, match="damaged"):
        load_network(path)


def test_any_damage_to_a_saved_file_is_one_error(folder, tmp_path):
    network = build_network(read_games(folder))
    save_network(network, path := tmp_path / "n.npz")
    whole, rng = path.read_bytes(), np.random.default_rng(0)
    for place in rng.integers(len(whole) - 400, len(whole), 100):  # the zip's listing
        path.write_bytes(whole[:place] + rng.bytes(1) + whole[place + 1 :])
        try:
            assert load_network(path).links == network.links
        except ValueError as error:
            assert str(error).startswith(f"{path}: ")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    save_network(load_corpus(), "~/n.npz")
    assert load_network("~/n.npz").games == load_network(tmp_path / "n.npz").games


def test_the_command_saves_adds_and_reports(folder, browser, monkeypatch, capsys):
    monkeypatch.chdir(folder.parent)
    (folder / "<img src=x onerror=alert(1)>.sgf").write_text("not a game")
    assert main(["network", "games", "--save=a.npz", "--report=a.html"]) == 0
    capsys.readouterr()
    assert main(["network", "a.npz", "games", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 24
    for wrong in ("a.npz --distance=2", "games --save=games/0.sgf", "games --jobs=0"):
        assert main(["network", *wrong.split()]) == 1

    page, requests = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder.parent / "a.html").as_uri())
    text = page.inner_text("body")
    for words in ("12 games", "small sample", "<img src=x", "Eigenvector 4 of prof"):
        assert words in text
    assert (len(requests), page.locator("img, script").count()) == (1, 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()


def test_an_upload(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "z.zip", "w") as archive:
        archive.write(folder / "0.sgf", "0.sgf")
    files = {"../z.zip": (tmp_path / "z.zip").read_bytes(), "<b>.sgf": b"?"}
    uploader = ReportUploader()
    uploader._upload.value = [
        {
            "name": name,
            "content": memoryview(data),
            "type": "",
            "size": 0,
            "last_modified": datetime.now(UTC),
        }
        for name, data in files.items()
    ]
    assert uploader.network.games == 1
    assert "&lt;b&gt;.sgf: no SGF game" in uploader._report.value
