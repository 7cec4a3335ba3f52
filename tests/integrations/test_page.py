import json
import re
import shlex
import shutil
import subprocess
from itertools import pairwise

import pytest
from playwright.sync_api import expect, sync_playwright

from bartner_hf import Document, Entity
from bartner_hf.display import view

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser):
    context = browser.new_context(
        viewport={"width": 390, "height": 640}, permissions=["clipboard-read", "clipboard-write"]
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
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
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
    page.get_by_label("Labels", exact=True).fill("<i>, <i>")
    page.get_by_role("button", name="Find entities").click()
    expect(page.get_by_role("alert")).to_contain_text("'<i>' is there twice")
    page.get_by_role("button", name="News").click()
    expect(page.locator("#result .text")).to_contain_text("Merkel")
    expect(page.get_by_role("alert")).to_be_hidden()


def find(page, text, labels):
    page.get_by_label("Text").fill(text)
    page.get_by_label("Labels", exact=True).fill(labels)
    page.get_by_role("button", name="Find entities").click()
    expect(page.get_by_role("status")).to_have_text(re.compile(r"\d entit"))


def copied(page, name):
    page.get_by_role("button", name=f"Copy {name}").click()
    expect(page.get_by_role("status")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def run_line(line):
    return json.loads(subprocess.run("bash", input=line.encode(), capture_output=True, check=True).stdout)


@pytest.mark.parametrize("key_first", [True, False])
def test_a_key_and_an_example_in_either_order(serve, ner, page, key_first):
    page.goto(str(serve(ner, api_key="sésame").base_url))
    page.get_by_label("API key").fill("wrong")
    expect(page.locator("#key-row").get_by_role("alert")).to_have_text("The API key is wrong.")
    page.get_by_label("Threshold").fill("0.02")
    steps = [page.get_by_role("button", name="News").click, lambda: page.get_by_label("API key").fill(" sésame ")]
    for step in reversed(steps) if key_first else steps:
        step()
    expect(page.locator("#result .text")).to_contain_text("Merkel")
    expect(page.locator("#key-note")).to_have_text("The key was accepted.")
    asked = json.loads(shlex.split(page.locator("#curl").text_content())[-1])["parameters"]
    assert asked == {"labels": ["person", "organization", "city", "country"], "threshold": 0.02}


def test_the_threshold_and_the_boxes_need_no_new_run_and_labels_keep_their_colours(serve, ner, page):
    def colour():
        return page.locator("#result header label", has_text="place").evaluate("box => getComputedStyle(box).color")

    page.goto(str((client := serve(ner)).base_url))
    find(page, "knee pain in Oslo", "finding, place")
    before, posts = colour(), []
    page.on("request", lambda request: posts.append(request.url))
    page.get_by_label("finding (1)").uncheck()
    for key in ["ArrowRight"] * 15 + ["End", "Home"]:
        page.get_by_label("Threshold").press(key)
    expect(page.get_by_role("status")).to_have_text("1 entity")
    expect(page.locator("#result .caption:visible")).to_have_text([re.compile("place")])
    assert [each["word"] for each in json.loads(copied(page, "JSON"))] == ["Oslo"]
    assert client.post("/", content=shlex.split(copied(page, "curl"))[-1]).json() == json.loads(copied(page, "JSON"))
    assert not posts
    find(page, "Off to Bern", "place")
    assert colour() == before


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_what_is_copied_is_for_the_form_as_it_stands(serve, ner, page):
    page.goto(str(serve(ner).base_url))
    find(page, "knee pain in Oslo", "finding")
    page.get_by_label("Labels", exact=True).fill("place")
    expect(page.get_by_role("status")).to_contain_text("This result is old")
    assert [each["word"] for each in json.loads(copied(page, "JSON"))] == ["Oslo"]
    page.get_by_label("Text").fill(f"Off to Bern{' ' * 140_000}\n\n%s'\\")
    assert run_line(copied(page, "curl"))[0]["word"] == "Bern"


def test_denials_and_relations_are_drawn_and_follow_the_boxes(serve, closed, page):
    page.goto(str((client := serve(closed)).base_url))
    find(page, "knee pain but no swelling", "")
    expect(page.locator("#result .box", has_text="swelling")).to_have_css("text-decoration-line", "line-through")
    expect(page.locator("#result .box", has_text="pain")).to_have_css("text-decoration-line", "none")
    page.get_by_label("Relations", exact=True).fill("felt in=Finding>Place, after")
    find(page, "In Oslo cramps, then pain in Bern", "")
    arrows = page.locator("#result .arrow .caption:visible")
    expect(arrows).to_have_text(["felt in: Oslo", "after: cramps", "felt in: Bern"])
    page.get_by_label("Place (2)").uncheck()
    expect(arrows).to_have_text(["after: cramps"])
    expect(page.get_by_role("row", name="pain")).to_contain_text("after: cramps")
    shown, asked = json.loads(copied(page, "JSON")), client.post("/", content=shlex.split(copied(page, "curl"))[-1])
    assert [[own["to"] for own in each["relations"]] for each in (*shown, *asked.json())] == [[], [0]] * 2


def drop(page, name, data):
    make = """([name, bytes]) => {
        const carried = new DataTransfer();
        carried.items.add(new File([new Uint8Array(bytes)], name));
        return carried;
    }"""
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(make, [name, list(data)])})


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_a_dropped_file_is_tagged_and_redacted(serve, ner, page, mail, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / (name := "it's <b>, a;b.eml")).write_bytes(mail)
    page.goto(str(serve(ner, threshold=0).base_url))
    page.get_by_label("Labels", exact=True).fill("place")
    drop(page, name, mail)
    expect(page.get_by_role("row", name="Oslo")).to_contain_text("body")
    expect(page.locator("#notes")).to_contain_text(f"{name}: attachment photo.png")
    assert run_line(copied(page, "curl")) == json.loads(copied(page, "JSON"))
    page.get_by_role("button", name="Redact").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert b"Subject" in (copy := download.value.path().read_bytes()) and b"anna@" not in copy
    drop(page, "cut.pdf", b"%PDF-1.4")
    expect(page.get_by_role("alert")).to_contain_text("cut.pdf")


def test_a_text_is_redacted_whatever_the_labels(serve, ner, page):
    page.goto(str(serve(ner).base_url))
    page.get_by_label("Labels", exact=True).fill("finding")
    page.get_by_label("Text").fill("\U0001f600 <b> anna@mail.example")
    page.get_by_role("button", name="Redact").click()
    expect(page.locator("#result mark").last).to_have_text("[EMAIL_ADDRESS]")
    expect(page.get_by_role("status")).to_contain_text("1 EMAIL_ADDRESS")
    assert copied(page, "the redacted text") == json.loads(copied(page, "JSON"))["text"]


def test_the_result_scrolls_into_view(serve, ner, page):
    page.set_viewport_size({"width": 390, "height": 480})
    page.goto(str(serve(ner).base_url))
    find(page, "Off to Bern", "place")
    expect(page.locator("#result .caption")).to_be_in_viewport(ratio=1)


def test_on_a_phone_nothing_is_cut_off_and_each_fragment_is_named(page):
    url = f"https://example.org/{'a' * 90}/p?{'7' * 60}"
    text = f"See {url} on liver, a, heart and also chronic kidney failure."
    spans = [(text.index(word), text.index(word) + len(word)) for word in (url, "liver", "heart", "failure")]
    page.set_content(
        view(Document("", text, (Entity("URL", (spans[0],), 1), Entity("disease", (*spans[1:],), 1)))).to_html()
    )
    captions = page.locator(".caption")
    expect(captions).to_have_text(["URL 1.00", "disease 1.00 (1/3)", "disease (2/3)", "disease (3/3)"])
    expect(page.get_by_text("A dotted line joins")).to_be_visible()
    assert page.locator("article").evaluate("article => article.scrollWidth <= article.clientWidth")
    for left, right in pairwise(each.bounding_box() for each in captions.all()):
        assert left["y"] < right["y"] or left["x"] + left["width"] < right["x"]
