import os
import subprocess
import sys

import nbformat
import pytest
from helpers import ROOT
from launch import repository
from sphinx.errors import ConfigError

ADDRESS = "https://github.com/owner/name"


@pytest.mark.parametrize(
    ("remote", "expected"),
    [
        ("git@github.com:owner/name.git", ADDRESS),
        ("ssh://git@github.com:22/owner/name", ADDRESS),
        ("https://user:secret@github.com/owner/name.git", ADDRESS),
        ("https://gitlab.com/owner/name/", "https://gitlab.com/owner/name"),
        ("https://github.com.example/owner/name", None),
        ("../elsewhere", None),
    ],
)
def test_the_address_comes_from_a_hosted_remote(remote, expected, tmp_path):
    for command in (["init", "-q"], ["remote", "add", "origin", remote]):
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    assert repository(tmp_path, {}) == (expected and (expected, "HEAD"))


def test_the_environment_comes_first(tmp_path):
    actions = {"GITHUB_REPOSITORY": "owner/name", "GITHUB_REF_NAME": "main"}
    assert repository(tmp_path, actions) == (ADDRESS, "main")
    with pytest.raises(ConfigError, match="GOLEARN_REPOSITORY"):
        repository(tmp_path, actions | {"GOLEARN_REPOSITORY": "nonsense"})


@pytest.mark.book  # it shares _build/live with the book's build, so it must come after
@pytest.mark.parametrize("address", [ADDRESS, ""])
def test_a_page_has_a_binder_button_only_with_an_address(address, tmp_path):
    (tmp_path / "book").mkdir()
    for name in ("_config.yml", "book/_ext", "book/_static"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/page")
    notebook = nbformat.read(ROOT / "book" / "welcome.ipynb", as_version=4)
    del notebook.cells[1:]
    nbformat.write(notebook, tmp_path / "book" / "page.ipynb")
    env = {
        k: v for k, v in os.environ.items() if not k.startswith(("GITHUB", "GOLEARN"))
    }
    build = "from jupyter_book.cli.main import main; main()"
    subprocess.run(
        [sys.executable, "-c", build, "build", "-W", "-q", tmp_path],
        env=env | {"GOLEARN_REPOSITORY": address},
        check=True,
    )
    page = (tmp_path / "_build" / "html" / "book" / "page.html").read_text("utf-8")
    link = "https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=lab/tree/book/page.ipynb"
    assert (link in page) == ("mybinder" in page) == bool(address)
    assert "make lab" in page.replace('</span> <span class="pre">', " ")
