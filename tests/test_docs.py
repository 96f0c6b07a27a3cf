import re

from tests.diagrams import GRAPHS, PAGE, redrawn
from tests.workspace import ROOT


def test_diagrams_are_those_of_the_code():
    page = PAGE.read_text(encoding="utf-8")
    assert re.findall(r"<!-- graph: (\w+) -->", page) == list(GRAPHS)
    assert redrawn(page) == page, "Run `make diagrams`."


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
