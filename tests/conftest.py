"""What tests need from outside. Each skips where it is missing, or fails under
GOLEARN_REQUIRE_ALL=1."""

import json
import os
import shutil
import warnings

import pytest
from helpers import HTML, ROOT, Engine, missing

from golearn.network import corpora
from golearn.records import RecordWarning


def pytest_itemcollected(item):
    if {"built", "browser"} & set(item.fixturenames):
        item.add_marker("book")


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "games").is_dir():
        missing("the folder shared/, with the game records, is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def reference():
    folder = ROOT / "tests" / "reference"
    return lambda name: json.loads((folder / f"{name}.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def corpus_games(shared):
    return corpora.read_corpora(shared / "games")


@pytest.fixture
def quiet():
    """Real records break the odd rule."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RecordWarning)
        yield


@pytest.fixture
def gnugo():
    """Start GNU Go with these options."""
    path = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    if not path:
        missing("GNU Go is not installed")
    engines = []

    def start(*options):
        engines.append(Engine([path, "--mode", "gtp", *options]))
        return engines[-1]

    yield start
    for engine in engines:
        engine.close()


@pytest.fixture(scope="session")
def built():
    if not (HTML / "index.html").exists():
        missing("the book is not built: run `make book`")
    return HTML


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = [
        os.environ.get("CHROMIUM", "chromium-headless-shell"),  # far the quickest
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("Chromium is not on the PATH, and CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
