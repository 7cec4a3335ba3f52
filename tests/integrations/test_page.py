import json
import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    context = browser.new_context(
        viewport={"width": 360, "height": 640}, permissions=["clipboard-read", "clipboard-write"]
    )
    yield context.new_page()
    context.close()


def test_by_keyboard_on_a_phone_from_a_text_to_its_curl_line(serve, ner, page):
    client, requested = serve(ner), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(str(client.base_url))
    expect(page.locator("#model")).to_have_text("bartner")
    page.get_by_label("Text").focus()
    for words, key in (("left pain and swelling", "Tab"), ("finding", "Enter")):
        page.keyboard.type(words)
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text("2 entities")
    expect(page.locator("#result .bar.gap").first).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    copied = []
    for name in ("Copy JSON", "Copy curl"):
        page.get_by_role("button", name=name).press("Enter")
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    assert client.post("/", content=shlex.split(copied[1])[-1]).json() == json.loads(copied[0])
    page.get_by_label("Threshold").press("End")
    expect(page.get_by_role("status")).to_have_text("No entities")
    assert all(address.startswith(str(client.base_url)) for address in requested)


def test_text_stays_text_and_errors_are_shown(serve, ner, page):
    page.goto(str(serve(ner, api_key="key").base_url))
    expect(page.get_by_role("alert")).to_contain_text("needs its API key")
    page.get_by_label("API key").fill("key")
    page.get_by_label("Text").fill(text := "it's <img src=x> <b>Bern</b>")
    page.get_by_label("Text").press("Control+Enter")
    expect(page.locator("#result .text")).to_contain_text("img")
    assert page.locator("#result :is(img, b)").count() == 0
    assert json.loads(shlex.split(page.locator("#curl").text_content())[-1])["inputs"] == text
    page.get_by_label("Labels").fill("<i>, <i>")
    page.get_by_role("button", name="Find entities").click()
    expect(page.get_by_role("alert")).to_contain_text("'<i>' is there twice")
    page.get_by_role("button", name="News").click()
    expect(page.locator("#result .text")).to_contain_text("Merkel")
    expect(page.get_by_role("alert")).to_be_hidden()
