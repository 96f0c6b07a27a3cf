"""Whatever the manual and the bot suggest that a renter say is read whole."""

import re
from pathlib import Path

import pytest

from agent.language.reading import Intent
from agent.wording import Wording
from tests.agent.language.renter import Renter

MANUAL = Path(__file__).parents[3] / "docs" / "renters.md"

EXAMPLES = {
    Intent.SEARCH: "cheaper · with parking · start over · 便宜点的 · 要朝南的 · 预算加500 · 重新找",
    Intent.ASK_ABOUT_FLAT: "does the second one allow cats? · 第二套能养猫吗",
    Intent.COMPARE: "compare 1 and 3",
    Intent.WATCH: "tell me when there is one · 有房了通知我",
    Intent.UNWATCH: "stop alerts · 取消提醒",
    Intent.LEASE: "I'll take the first one from 2027-03-01 for 12 months · 我要租第一套，3月1日入住，租一年",
    Intent.SHOW_PREFERENCES: "what do you remember about me? · 我的偏好",
    Intent.MOVE_VIEWING: "move my viewing to 4pm",
    Intent.END_LEASE: "end my lease · 退租",
}


def unread_among(texts):
    readings = {text: Renter("Austin under 2000").say(text) for text in texts}
    assert readings
    return [text for text, reading in readings.items() if reading.unread or reading.intent is Intent.UNKNOWN]


@pytest.mark.parametrize(("intent", "texts"), EXAMPLES.items())
def test_an_example_does_what_it_is_offered_for(intent, texts):
    assert {Renter("Austin under 2000").say(text).intent for text in texts.split(" · ")} == {intent}


def test_every_example_in_the_manual_is_read_whole():
    first_table = MANUAL.read_text(encoding="utf-8").partition("| --- |")[2].partition("\n\n")[0]
    cells = [cell for row in first_table.splitlines()[1:] for cell in row.split("|")[2:] if cell.strip()]
    assert unread_among(text.strip() for cell in cells for text in cell.split("·")) == []


@pytest.mark.parametrize(("language", "city"), [("en", "Austin"), ("zh", "北京")])
def test_every_example_that_the_bot_gives_is_read_whole(language, city):
    say = Wording(language)
    assert unread_among([*re.findall("“(.+?)”", say("renter.examples", city=city)), say("search.cheaper")]) == []
