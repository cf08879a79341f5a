"""A Sphinx extension that links each chapter's first use of a term to the glossary."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx

GLOSSARY = Path(__file__).parent.parent / "glossary.md"
# These are also ordinary words, so they are linked only where they are defined, in
# bold.
EVERYDAY = {"authority", "bulk", "community", "dead", "degree", "feature", "gate"}
EVERYDAY |= {"generation", "ladder"}
EVERYDAY |= {"group", "link", "margin", "node", "overlap", "prior", "regret", "shot"}
EVERYDAY |= {"filter", "loss", "plane", "policy", "simulation"}


def pattern(term: str) -> re.Pattern[str]:
    plural = f"{term[:-1]}(?:y|ies)" if term.endswith("y") else f"{term}s?"
    return re.compile(rf"(?i)(?<![\w-]){plural.replace(chr(39), '.')}(?![\w-])")


def first_use(term: str, text: str, terms: list[str]) -> re.Match[str] | None:
    """The "eye" of "false eye" is no use of "eye"."""
    longer = (other for other in terms if other != term and term in other)
    taken = [use.span() for other in longer for use in pattern(other).finditer(text)]
    for use in pattern(term).finditer(text):
        if not any(start <= use.start() < end for start, end in taken):
            return use
    return None


def in_prose(text: nodes.Text) -> bool:
    parent = text.parent
    if isinstance(parent, nodes.strong):
        parent = parent.parent
    return isinstance(parent, nodes.paragraph)


def link_terms(app: Sphinx, doctree: nodes.document) -> None:
    if not Path(app.env.docname).name[0].isdigit():
        return
    terms = re.findall(r"(?m)^(\w.*)\n  \S", GLOSSARY.read_text(encoding="utf-8"))
    for term in sorted(terms, key=len, reverse=True):
        for text in filter(in_prose, doctree.findall(nodes.Text)):
            wanted = term not in EVERYDAY or isinstance(text.parent, nodes.strong)
            if wanted and (found := first_use(term, text, terms)):
                word = nodes.inline("", found[0], classes=["xref", "std", "std-term"])
                target = {"refdomain": "std", "reftype": "term", "reftarget": term}
                link = pending_xref("", word, refexplicit=True, refwarn=True, **target)
                link["refdoc"] = app.env.docname
                before, after = text[: found.start()], text[found.end() :]
                text.parent.replace(text, [nodes.Text(before), link, nodes.Text(after)])
                break


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", link_terms)
    return {"parallel_read_safe": True}
