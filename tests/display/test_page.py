from html.parser import HTMLParser

import pytest

from bartner_hf.display import view
from bartner_hf.model.entities import Document, Entity, Relation
from bartner_hf.model.errors import BartNerError
from tests.evaluation.builders import sentence

TEXT = "Left knee pain and swelling."
RESULT = [{"entity_group": "Sign", "score": 0.974, "word": "Left knee swelling", "spans": [[0, 9], [19, 27]]}]


class Page(HTMLParser):
    """What a reader sees: the text, the captions, the filters, and for each box of text the classes of its lanes."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.open, self.text, self.captions, self.filters, self.boxes = set(), [], "", [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        classes = (dict(attributes).get("class") or "").split()
        if tag == "br":
            self.text += "\n"
        elif tag not in ("input", "meta"):
            self.open.append("label" if tag == "label" else "".join(classes[:1]))
        if classes[:1] in (["bar"], ["lane"]):
            self.boxes[-1].append(" ".join(classes[1:]))

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        inside = self.open[-1] if self.open else ""
        if inside == "caption":
            self.captions.append(data)
        elif inside == "label":
            self.filters.append(data)
        elif "text" in self.open:
            self.text += data
        if inside == "box":
            self.boxes.append([data])


def test_the_gap_of_a_discontinuous_entity_is_drawn_and_inner_entities_come_first():
    page = Page(view((TEXT, [*RESULT, {"entity_group": "Part", "spans": [[5, 9]]}]))._repr_html_())
    assert page.text == TEXT
    assert page.captions == ["Sign 0.97 (1/2)", "Part", "Sign (2/2)"]
    assert page.filters == ["Part (1)", "Sign (1)"]
    assert page.boxes == [
        ["Left ", "", "l1"],
        ["knee", "l0", "l1"],
        [" ", "", "l1 gap"],
        ["pain ", "", "l1 gap"],
        ["and ", "", "l1 gap"],
        ["swelling", "", "l1"],
        ["."],
    ]


def test_a_caption_does_not_run_into_the_next_entity():
    page = Page(view(sentence("1", ("Measurement", [0]), ("Value", [1]), ("Value", [6]))).to_html())
    assert [box for box in page.boxes if len(box) > 1] == [["w0", "l0"], ["w1", "", "l1"], ["w6", "l1"]]


def test_gold_marks_every_outcome():
    gold = sentence("1", ("A", [0]), ("A", [2]), ("B", [4]))
    page = Page(view(sentence("1", ("A", [0], 0.9), ("B", [2], 0.6), ("B", [4, 5])), gold).to_html())
    assert sorted(page.captions) == ["A 0.90", "B 0.60, should be A", "missed B", "spurious B"]
    assert page.filters[:4] == ["right (1)", "mislabelled (1)", "missed (1)", "spurious (1)"]


def test_text_labels_and_ids_stay_text(tmp_path):
    odd = '"></style><img src=x>{{ 7 * 7 }}&amp;'
    view(Document(odd, f"{odd}\nb\x00\ud800", (Entity(odd, ((0, 2),)),))).save(tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    page = Page(html)
    assert page.text == f"{odd} \nb␀�"
    assert page.filters == [f"{odd} (1)"]
    assert not page.tags & {"img", "script", "link"}
    assert "url(" not in html


def test_rows_pairs_and_split_words_are_accepted():
    row = {"id": "a", "text": TEXT, "entities": [{"label": "Sign", "spans": [[0, 9], [19, 27]]}]}
    assert Page(view(zip([TEXT], [RESULT], strict=True), [row]).to_html()).filters[0] == "right (1)"
    on_words = (["in", "New", "York"], [{"entity_group": "LOC", "word": "New York", "spans": [[1, 3]]}])
    assert Page(view(on_words).to_html()).boxes == [["New ", "l0"], ["York", "l0"]]


@pytest.mark.parametrize(
    "given", ["predictions.jsonl", RESULT, None, ("Another text altogether, a longer one", RESULT)]
)
def test_anything_else_gets_a_message(given):
    with pytest.raises(BartNerError):
        view(given)


def test_a_notebook_shows_the_first_documents_and_the_page_all():
    shown = view(sentence(str(number)) for number in range(60))
    assert shown._repr_html_().count("<article") == 50
    assert "first 50 of 60" in shown._repr_html_()
    assert shown.to_html().count("<article") == 60


def test_a_relation_is_an_arrow_under_its_ends_or_if_they_are_far_apart_under_the_first():
    text = f"Ann at Acme{' ' * 400}Oslo"
    near, far = Entity("org", ((7, 11),)), Entity("city", ((411, 415),), attributes={"negated": True, "old": False})
    ann = Entity("per", ((0, 3),), relations=(Relation("works for", near), Relation("lives in", far)))
    page = Page(view(Document("", text, (ann, near, far))).to_html())
    assert sorted(page.captions) == ["city [negated]", "lives in: Oslo", "org", "per", "works for: Acme"]
    assert page.filters == ["city (1)", "org (1)", "per (1)", "relations (2)"]
    assert page.boxes[0] == ["Ann", "l2", "arrow r2 r0 first last", "arrow r2 r1 first"]
    assert page.boxes[-1] == ["Oslo", "l0 denied"]


def test_relations_that_all_cross_are_still_drawn():
    cells = [Entity("cell", ((at, at + 1),)) for at in range(0, 48, 2)]
    joined = [
        Entity(one.label, one.spans, relations=tuple(Relation("r", to) for to in cells[12:])) for one in cells[:12]
    ]
    assert Page(view(Document("", "x " * 24, (*joined, *cells[12:]))).to_html()).filters[-1] == "relations (144)"
