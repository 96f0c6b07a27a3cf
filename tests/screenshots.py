"""Takes the pictures in docs/images from the running demo: `make screenshots`. Needs Chromium with CJK fonts."""

import re
import shutil
import subprocess
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.browser import QUIET
from tests.flats import AUSTIN_SEARCH, BEIJING_SEARCH, VIEWING
from tests.workspace import COMMAND, ROOT, environment

IMAGES = ROOT / "docs" / "images"


def photograph(page):
    renter, staff = (page.get_by_role("region", name=name) for name in ("Renter", "Staff"))

    def press(pane, name):
        pane.get_by_role("button", name=name).last.click()

    def write(text, answer):
        renter.get_by_role("textbox").fill(text)
        renter.get_by_role("textbox").press("Enter")
        expect(renter.get_by_role("log")).to_contain_text(answer)

    def shoot(target, name):
        page.mouse.move(0, 0)
        page.wait_for_timeout(600)
        target.screenshot(path=IMAGES / f"{name}.png")

    press(renter, "Alex Rivera")
    write(AUSTIN_SEARCH, "flats match")
    write(f"{VIEWING}, note: I'll bring my sister", "is this right?")
    press(renter, "Confirm")
    press(renter, "林小雨")
    write(BEIJING_SEARCH, "符合条件")
    shoot(page, "demo")

    page.set_viewport_size({"width": 1300, "height": 860})
    write(AUSTIN_SEARCH, "flats match")
    write(VIEWING, "is this right?")
    press(renter, "Confirm")
    expect(staff.get_by_role("button", name="Approve")).to_have_count(2)
    shoot(staff, "card")
    press(staff, "Propose another time")
    shoot(page.get_by_role("dialog"), "propose")
    page.keyboard.press("Escape")
    staff.get_by_role("tab", name="Home").click()
    shoot(staff, "home")


def main():
    command, settings = [*COMMAND, "demo", "--port", "0", "--no-browser"], environment(TIMEZONE="America/Chicago")
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=settings, stdout=subprocess.PIPE, text=True) as demo,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            page = browser.new_page(viewport={"width": 1440, "height": 1000})
            page.goto(re.search(r"http\S+", demo.stdout.readline())[0])
            photograph(page)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
