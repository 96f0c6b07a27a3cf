import re
from string import Formatter

from agent.wording import catalogue
from tests.workspace import ROOT


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_sentence_is_in_both_languages_and_needs_no_value_that_the_other_lacks():
    for key, texts in catalogue().items():
        assert {"en", "zh"} <= set(texts) <= {"en", "zh", "en_one"}, key
        assert placeholders(texts["zh"]) == placeholders(texts["en"]) >= placeholders(texts.get("en_one", "")), key


def test_every_key_that_the_code_names_is_in_the_catalogue():
    files = "|".join({key.partition(".")[0] for key in catalogue()})
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "agent").rglob("*.py"))
    named = set(re.findall(rf'say\(\s*"((?:{files})\.\w+)"', source))
    assert len(named) > 100
    assert named - set(catalogue()) == set()
