import json

import pytest

NESTED = "Bank B-ORG O\nof I-ORG O\nOslo I-ORG B-LOC\n"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in" / "train.txt"
    path.parent.mkdir()
    path.write_text(NESTED)
    return path


def test_the_default_output_is_the_projects_own(bartner, source):
    outcome = bartner("convert", source, "-", "--labels", "LOC")
    assert (outcome.status, outcome.err) == (0, "")
    assert json.loads(outcome.out) == {
        "id": "1",
        "text": "Bank of Oslo",
        "entities": [{"label": "LOC", "spans": [[8, 12]]}],
        "words": [[0, 4], [5, 7], [8, 12]],
    }


@pytest.mark.parametrize("format", ["jsonl", "brat", "doccano", "label-studio", "w2ner", "dai"])
def test_a_converted_file_scores_perfectly_against_its_source(bartner, source, tmp_path, format):
    assert bartner("convert", source, tmp_path / "out", "--to", format).status == 0
    assert json.loads(bartner("score", source, tmp_path / "out", "--json").out)["f1"] == 1


def test_splits_go_to_a_folder_whole_or_not_at_all(bartner, source, tmp_path):
    source.with_name("valid.txt").write_text(NESTED)
    arguments = ("convert", source.parent, tmp_path / "out", "--to", "conll")
    refused = bartner(*arguments)
    assert (refused.status, (tmp_path / "out").exists()) == (1, False)
    assert refused.err.startswith("error: conll cannot hold 2 entities (2 overlapping another)")
    assert bartner(*arguments, "--allow-loss").err.startswith("warning: conll cannot hold 2 entities")
    assert (tmp_path / "out/dev.conll").read_text() == "Bank\tB-ORG\nof\tI-ORG\nOslo\tI-ORG\n\n"
    assert "write to a folder, or name one split" in bartner("convert", source.parent, tmp_path / "all.jsonl").err


def test_a_file_can_be_converted_in_place(bartner, source):
    assert bartner("convert", source, source, "--to", "dai").status == 0
    assert source.read_text() == "Bank of Oslo\n0,2 ORG|2,2 LOC\n\n"


def test_an_ending_that_suggests_another_format_gets_a_warning(bartner, source, tmp_path):
    assert "was written as JSON Lines" in bartner("convert", source, tmp_path / "out.csv").err


def test_mistakes_end_with_one_message(bartner, source, tmp_path):
    for arguments, message in [
        ((tmp_path / "absent.txt", "-"), "no such file or folder"),
        ((source, "-", "--to", "xml"), "can be written: jsonl, brat"),
        ((source, "-", "--to", "brat"), "give the name of a folder"),
        ((source, tmp_path), "give the name of a file"),
        ((source, source / "out"), "cannot write there"),
    ]:
        outcome = bartner("convert", *arguments)
        assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
        assert message in outcome.err
