import re
import subprocess

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401 - pytest finds fixtures by name.
from tests.flats import BEIJING_SEARCH
from tests.workspace import COMMAND, environment


def test_demo_needs_nothing_and_books_a_viewing_in_a_browser(page, tmp_path):  # noqa: F811
    command = [*COMMAND, "demo", "--port", "0", "--no-browser"]
    theirs = {"DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite", "SLACK_BOT_TOKEN": "xoxb-real"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment(**theirs), stdout=subprocess.PIPE, text=True) as demo:
        try:
            page.goto(re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0])
            renter, staff = (page.get_by_role("region", name=name) for name in ("Renter", "Staff"))
            renter.get_by_role("textbox").fill(BEIJING_SEARCH)
            renter.get_by_role("textbox").press("Enter")
            expect(renter.get_by_role("button", name="预约看房")).to_have_count(5, timeout=30_000)
            renter.get_by_role("button", name="明天下午3点看第一套").click()
            renter.get_by_role("button", name="确认提交").click()
            staff.get_by_role("button", name="Approve").click()
            expect(renter.get_by_role("log")).to_contain_text("看房预约已确认", timeout=30_000)
            expect(staff.get_by_role("log")).to_contain_text("Approved by", timeout=30_000)
            expect(staff.get_by_role("button", name="Approve")).to_have_count(0)
        finally:
            demo.terminate()
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])
