"""Every chapter has the same shape, and says what its code found."""

import html
import re
import subprocess
import sys

import nbformat
import pytest
from helpers import CHAPTERS, PAGES, ROOT

# Measured numbers: those with a decimal point, a thousands comma or a percent sign.
MEASURED = re.compile(r"(?<![\w.,/])\d+(?:(?:,\d{3})+(?:\.\d+)?%?|\.\d+%?|%)")


def cells(name, kind):
    notebook = nbformat.read(ROOT / "book" / f"{name}.ipynb", as_version=4)
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def prose(name):
    text = "\n".join(cell.source for cell in cells(name, "markdown"))
    return re.sub(r"(?s)```.*?```|\]\(.*?\)", "", text)


def executed(built, name):
    path = built.parent / "jupyter_execute" / "book" / f"{name}.ipynb"
    return [c for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]


def printed(cell):
    texts = (o.get("text") or o.data.get("text/plain", "") for o in cell.outputs)
    return "\n".join(texts)


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_built_and_small(name, built):
    page = built / "book" / f"{name}.html"
    text = page.read_text("utf-8")
    title = cells(name, "markdown")[0].source.splitlines()[0].removeprefix("# ")
    assert f"<h1>{title}<" in html.unescape(text)
    assert 'class="golearn-widget"' in text
    assert "widget-state+json" not in text
    assert "This page is a notebook" in text
    assert str(ROOT) not in text
    assert page.stat().st_size < 2_000_000


@pytest.mark.parametrize("name", PAGES)
def test_notebooks_are_committed_without_outputs(name):
    assert not any(c.outputs or c.execution_count for c in cells(name, "code"))


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_shape_of_a_chapter(name):
    text = prose(name)
    body, exercises = text.split("## Exercises")
    assert 1200 <= len(body.split()) <= 3500
    for part in ("In this chapter", "## Summary", "## Further reading"):
        assert part in body
    kinds = re.findall(r"\{exercise\} (\w+):", exercises)
    assert set(kinds) - {"Prove"} == {"Predict", "Compute", "Code", "Explore"}
    for folded in (r"\{hint\}\n", r"\{solution\} [\w-]+\n"):
        assert len(re.findall(folded + ":class: dropdown", exercises)) == len(kinds)


@pytest.mark.parametrize("name", [n for n in CHAPTERS if "★" in prose(n)])
def test_graded_exercises_each_have_one_to_three_stars(name):
    titles = re.findall(r"\{exercise\} (.*)", prose(name))
    assert all(re.fullmatch(r"\w+: [^★]+ ★{1,3}", title) for title in titles)
    assert len(titles) >= 5
    assert sum(title.startswith("Code:") for title in titles) >= 2


@pytest.mark.parametrize("name", CHAPTERS)
def test_solutions_run_and_pass_checks_that_the_blanks_fail(name, built):
    code = executed(built, name)
    solutions = [c for c in code if "solution" in c.metadata.get("tags", [])]
    assert len(solutions) >= prose(name).count("{solution}")
    checks = [c for c in code if re.search(r"(?m)^check\(", c.source)]
    assert {cell in solutions for cell in checks} == {True, False}
    for cell in checks:
        assert printed(cell).startswith("Correct" if cell in solutions else "Your turn")


@pytest.mark.parametrize("name", PAGES)
def test_measured_numbers_in_the_prose_come_from_the_code(name, built):
    code = "\n".join(
        cell.source + "\n" + printed(cell) for cell in executed(built, name)
    )
    found = set(MEASURED.findall(code)) | {
        f"{int(n):,}" for n in re.findall(r"\d{4,}", code)
    }
    # Some are quoted from a source, or follow from a line of algebra.
    stated = re.findall(r"<!-- not measured: (.*?) -->", prose(name))
    assert set(MEASURED.findall(prose(name))) <= found | set(" ".join(stated).split())


@pytest.mark.parametrize("name", CHAPTERS)
def test_solution_code_is_linted_too(name, built):
    code = "\n".join(cell.source for cell in executed(built, name))
    ruff = [sys.executable, "-m", "ruff", "check", "--select=E501,E7,E9,F821,B", "-"]
    ruff.append("--ignore=B018")  # a cell shows its last expression
    result = subprocess.run(ruff, input=code, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout
