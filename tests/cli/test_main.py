import json

import pytest

import bartner_hf


def test_the_version_is_the_packages(bartner):
    outcome = bartner("--version")
    assert (outcome.status, outcome.out) == (0, f"bartner {bartner_hf.__version__}\n")


@pytest.mark.parametrize(
    "command",
    [
        "tag --text-column a --text-column=b",
        "tag --nested --no-nested",
        "train --train a --train b",
        "convert a b --to brat --to conll",
        "serve --port 0 --port 0",
    ],
)
def test_a_repeated_flag_is_refused(bartner, command):
    outcome = bartner(*command.split())
    assert outcome.status == 2 and "is given 2 times" in outcome.err


def test_repeats_of_a_list_add_up(bartner, tmp_path):
    (path := tmp_path / "in.conll").write_text("a B-X\nb B-Y\nc B-Z\nd B-W\n")
    row = json.loads(bartner("convert", path, "-", "--labels", "X,Y", "--labels", "W").out)
    assert [entity["label"] for entity in row["entities"]] == ["X", "Y", "W"]


@pytest.mark.parametrize("labels", ["--labels A=person,A=date", "--labels A=person --labels A=date"])
def test_a_label_with_two_descriptions_is_refused(bartner, checkpoint, labels):
    assert "'A' is there twice" in bartner("tag", "x", "--model", checkpoint, *labels.split()).err
