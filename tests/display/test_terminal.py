import io
from dataclasses import replace

from rich.console import Console

from bartner_hf.display.terminal import print_documents
from bartner_hf.model.entities import Document, Entity, Link, Relation


def printed(text, *entities, width=80, encoding="utf-8", **options):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    print_documents([Document("", text, entities)], console=Console(file=stream, width=width, **options))
    stream.seek(0)
    return stream.read().splitlines()


def test_nested_entities_stack_and_fragments_are_joined():
    entities = Entity("Sign", ((0, 14),), 0.912), Entity("Sign", ((0, 9), (19, 27)), 0.5), Entity("Part", ((5, 9),))
    assert printed("Left knee pain and swelling.", *entities) == [
        "Left knee pain and swelling.",
        "     ━━━━ Part",
        "━━━━━━━━━━━━━━ Sign 0.91",
        "━━━━━━━━━┄┄┄┄┄┄┄┄┄┄━━━━━━━━ Sign 0.50",
    ]


def test_bars_follow_wrapped_and_broken_lines():
    assert printed("aaa bbb ccc ddd\r\n\r\neee", Entity("X", ((4, 7), (12, 15))), width=15) == [
        "aaa bbb ccc",
        "    ━━━┄┄┄┄┄> X",
        "ddd",
        "━━━ X",
        "",
        "eee",
    ]


def test_bars_count_cells_not_characters():
    assert printed("明日は京都 cafe\u0301 Oslo", Entity("A", ((3, 5),)), Entity("B", ((12, 16),)))[1] == (
        "      ━━━━ A    ━━━━ B"
    )


def test_markup_and_control_characters_stay_text():
    assert printed("[red]a\x1b[2J\x9b\u202e\ud800 :smile:", Entity("[/b]\x07", ((5, 6),))) == [
        "[red]a␛[2J��� :smile:",
        "     ━ [/b]␇",
    ]


def test_a_terminal_gets_colour():
    lines = printed("in Oslo", Entity("LOC", ((3, 7),)), force_terminal=True, color_system="standard", no_color=False)
    assert lines[0] == "in \x1b[1;36mOslo\x1b[0m"


def test_an_ascii_terminal_gets_ascii():
    assert printed("Tromsø", Entity("LOC", ((0, 6),)), encoding="ascii") == ["Troms?", "====== LOC"]


def test_finding_nothing_is_said():
    assert printed("Rain.") == ["Rain.", "(no entities)"]
    assert printed("") == ["(no entities)"]


def test_a_denial_is_crossed_and_a_relation_is_an_arrow():
    dose = Entity("dose", ((20, 25),))
    drug = Entity("drug", ((12, 19),), relations=(Relation("dose", dose),), attributes={"negated": False})
    denied = Entity("sign", ((3, 7),), attributes={"POLARITY": "NEG"})
    back = replace(dose, relations=(Relation("of", drug),))
    assert printed("No rash, on aspirin 81 mg", denied, drug, back) == [
        "No rash, on aspirin 81 mg",
        "   ×××× sign [POLARITY=NEG]",
        "                    ━━━━━ dose",
        "            ━━━━━━━ drug",
        "            ╰───────────↑ dose: 81 mg",
        "            ↑───────────╯ of: aspirin",
    ]


def test_a_link_and_a_place_follow_the_caption():
    entity = Entity("city", ((0, 4),), link=Link("Q70", "Berne"), extra={"page": 4})
    assert printed("Bern", entity)[1] == "━━━━ city = Q70 Berne (page 4)"
