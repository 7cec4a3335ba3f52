import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
import typer
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from bartner_hf import BartNerError, load_pipeline
from bartner_hf.cli.main import build_app
from bartner_hf.integrations.server.app import create_app
from bartner_hf.loading import languages
from bartner_hf.loading.english import are_foreign_labels, is_foreign_text
from bartner_hf.starters import BY_LANGUAGE, OPEN_MODEL, STARTERS

ENGLISH = [
    "",
    "OK",
    "Off to Bern",
    "Zsófia Kovács, Budapest",
    "Ask 王小明 about the delivery to São João del-Rei.",
    "Name: Ömer Çelik\nCity: Düsseldorf\nPhone: +49 211 555 0100",
    "2031-04-02T10:11:12Z WARN auth[412]: uid=jmueller src=10.0.0.7 path=/var/tmp/x.lock",
    "KEDAI RUNCIT MAJU\nJALAN MAWAR 4\nTAX INVOICE\nTOTAL 12.50\nCASH 20.00\nTHANK YOU",
    "pt c/o sob x2d, hx copd, denies cp",
    "The hotel was called Les Trois Rois, and its motto was plus ça change.",
    "β-blockers \ud83d",
]
FOREIGN = [
    "Wir haben uns gestern in Bern getroffen.",
    "La factura llegó ayer a nuestra oficina.",
    "De trein naar Gent heeft vertraging.",
    "LE COLIS SERA LIVRÉ DEMAIN DANS LA MATINÉE",
    "Вчера в Москве",
    "她在Microsoft工作了三年。",
    "서울에 갑니다",
]
TEXTS = ["knee pain in Oslo", FOREIGN[0], "Off to Bern", FOREIGN[4]]
LABELS = ["a", "b c"]  # the tiny tokenizer finds any longer word rare


@pytest.fixture(scope="module")
def other(save_guesser):
    return save_guesser("xlm-roberta", label_encoder="xlm-roberta")


@pytest.fixture
def loaded(guesser, other, monkeypatch):
    """Makes the defaults two tiny models, and lists each loading of the second."""
    for name in BY_LANGUAGE:
        monkeypatch.setitem(BY_LANGUAGE, name, (str(guesser), str(other)))
    names = []
    monkeypatch.setattr(languages, "load_pipeline", lambda name, **k: names.append(name) or load_pipeline(name, **k))
    return names


@pytest.fixture(scope="module")
def expected(guesser, other):
    own = [load_pipeline(each, labels=LABELS)(TEXTS) for each in (guesser, other)]
    assert all(places(one) != places(two) for one, two in zip(*own, strict=True))
    return [places(own[number % 2][number]) for number in range(len(TEXTS))]


def places(entities):
    return [each["spans"] for each in entities]


def test_english_and_what_is_in_doubt_is_not_foreign():
    assert list(filter(is_foreign_text, ENGLISH + FOREIGN)) == FOREIGN


def test_a_long_text_goes_by_most_of_it():
    english, german = "We met them in the old town yesterday. ", f"{FOREIGN[0]} "
    assert is_foreign_text(english * 100 + german * 900) and not is_foreign_text(german * 100 + english * 900)


@given(st.text(st.characters(exclude_categories=[])))
def test_any_text_can_be_judged(text):
    assert is_foreign_text(text) in (False, True)


@pytest.mark.network
def test_labels_are_foreign_only_if_they_clearly_are():
    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    english = ["PER", "VIN", "due date", "actual cost", "comorbidity,stenosis", "FullName,IBAN", "β-blocker"]
    foreign = ["Rechnungsnummer,Betrag", "ciudad,empresa", "entreprise,ville", "person,회사", "город"]
    assert [each for each in english + foreign if are_foreign_labels(tuple(each.split(",")), tokenizer)] == foreign


@pytest.mark.parametrize("backend", ["auto", "torch"])
def test_each_text_goes_to_its_model_which_is_loaded_once_and_late(loaded, expected, backend):
    ner = load_pipeline(OPEN_MODEL, labels=LABELS, backend=backend)
    assert list(map(places, ner(TEXTS[::2]))) == expected[::2] and not loaded
    with ThreadPoolExecutor(4) as pool:
        assert list(map(places, pool.map(ner, TEXTS))) == expected
    assert list(map(places, ner(TEXTS))) == expected and len(loaded) == 1


def test_foreign_labels_take_english_text_along_and_given_entities_stay(loaded, other):
    ner = load_pipeline(OPEN_MODEL)
    assert ner(TEXTS[0], labels=["город"]) == load_pipeline(other)(TEXTS[0], labels=["город"])
    own = [[{"entity_group": "x", "spans": [[0, end]]}] for end in (1, 2, 3, 4)]
    assert list(map(places, ner(TEXTS, entities=own))) == list(map(places, own))


def test_a_pickle_chooses_too_and_holds_no_token(loaded, expected):
    pickled = pickle.dumps(load_pipeline(OPEN_MODEL, labels=LABELS, token="hf_secret"))
    assert b"hf_secret" not in pickled and list(map(places, pickle.loads(pickled)(TEXTS))) == expected


def test_a_second_model_that_cannot_be_had_is_an_error_and_english_still_works(loaded, guesser, tmp_path):
    BY_LANGUAGE[OPEN_MODEL] = str(guesser), str(tmp_path / "later")
    ner = load_pipeline(OPEN_MODEL)
    with pytest.raises(BartNerError, match=r"(?s)document 1 is not in English, and .*later.*name the model"):
        ner(TEXTS)
    assert ner(TEXTS[0])
    shutil.copytree(guesser, tmp_path / "later")
    assert ner(TEXTS[1])


def test_a_job_and_spacy_choose_with_no_model_named(loaded, expected, bartner, tmp_path):
    (tmp_path / "texts.jsonl").write_text("".join(json.dumps({"text": each}) + "\n" for each in TEXTS))
    done = bartner("tag", "--labels", ",".join(LABELS), "--input", tmp_path / "texts.jsonl")
    assert [places(json.loads(line)["entities"]) for line in done.out.splitlines()] == expected
    nlp = spacy.blank("en")
    key = nlp.add_pipe("bartner", config={"labels": LABELS}).spans_key
    found = [[[[span.start_char, span.end_char]] for span in doc.spans[key]] for doc in nlp.pipe(TEXTS)]
    assert found == expected


@pytest.mark.parametrize("kind", [0, 1])
def test_a_corrected_table_goes_on_from_the_starter_of_its_language(loaded, bartner, tmp_path, kind):
    (tmp_path / "texts.jsonl").write_text(json.dumps({"id": "one", "text": [TEXTS[2], FOREIGN[0]][kind]}))
    (tmp_path / "table.csv").write_text("id,a\none,Bern\n")
    paths = ["--train", tmp_path / "table.csv", "--texts", tmp_path / "texts.jsonl", "--output", tmp_path / "run"]
    assert bartner("train", *paths).status == 0
    configs = (Path(each, "config.json").read_text() for each in (tmp_path / "run", BY_LANGUAGE[OPEN_MODEL][kind]))
    assert len(set(configs)) == 1


def test_the_server_chooses(loaded, expected):
    with TestClient(create_app(load_pipeline(OPEN_MODEL))) as client:
        answer = client.post("/", json={"inputs": TEXTS, "parameters": {"labels": LABELS}}).json()
    assert list(map(places, answer)) == expected


def test_no_command_that_tags_is_english_by_default_but_the_one_that_checks_a_model():
    commands = typer.main.get_command(build_app()).commands
    defaults = {name: own.default for name, each in commands.items() for own in each.params if own.name == "model"}
    assert [name for name, default in defaults.items() if default in STARTERS] == ["agreement"]
