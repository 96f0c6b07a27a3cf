"""A real browser for tests. Import both fixtures, `browser` and `page`, into the test module or its conftest."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

EXECUTABLES = ("chromium", "chromium-browser", "google-chrome")
# Left to itself, Chromium calls its maker's servers at every start.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


# Not for the whole session: while Playwright runs, it holds this thread's event loop.
@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, EXECUTABLES)), None)
    if not executable:
        reason = "no browser: install Chromium, so that `chromium` is on PATH"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=[*QUIET, "--no-proxy-server"])
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A fresh tab of 1440 by 900. A script's uncaught error fails the test."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(10_000)
    tab = context.new_page()
    yield tab
    errors = [] if tab.is_closed() else tab.page_errors()
    context.close()
    assert not errors
