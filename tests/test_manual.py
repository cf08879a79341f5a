"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import pytest
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(("name", "least"), [("package.md", 41), ("learning.md", 7)])
def test_the_guide_prints_what_it_says(tmp_path, monkeypatch, name, least):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / name).read_text("utf-8").replace("```", "")
    guide = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(guide)
    assert tried >= least
    assert not failed


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_within_the_project(page):
    links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    for page in PAGES[1:]:
        assert f"(docs/{page.name})" in readme
