import pytest

from bartner_hf import BartNerError, BartNerWarning
from bartner_hf.training.recipe import parse_overrides, read_recipe


def read(tmp_path, content, *overrides):
    path = tmp_path / "recipe.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_recipe(path, parse_overrides(overrides))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_mean_what_they_look_like(tmp_path, encoding):
    content = "learning_rate: 5e-5\r\nmax_grad_norm: 1\r\nsave_strategy: no\r\nlabels: [No, 1, Side effect]"
    recipe = read(tmp_path, content.encode(encoding))
    assert recipe.arguments == {"learning_rate": 5e-5, "max_grad_norm": 1.0, "save_strategy": "no"}
    assert recipe.labels == ["No", "1", "Side effect"]


def test_a_leading_zero_changes_no_number(tmp_path):
    recipe = read(tmp_path, "seed: 010\nmax_steps: 09", "--data_seed", "0100", "--dataloader_num_workers", "0x10")
    assert recipe.arguments == {"seed": 10, "max_steps": 9, "data_seed": 100, "dataloader_num_workers": 16}


def test_a_stage_changes_the_recipe_and_a_flag_changes_every_stage(tmp_path):
    content = "lora_rank: 4\nseed: 1\nstages: [{max_steps: 3}, {seed: 2, learning_rate: 1e-4}]"
    first, second = read(tmp_path, content, "--max_steps", "7").in_stages()
    assert (first.arguments, second.lora_rank) == ({"seed": 1, "max_steps": 7}, 4)
    assert second.arguments == {"seed": 2, "max_steps": 7, "learning_rate": 1e-4}


def test_overrides_win(tmp_path):
    words = ["--max_steps", "-1", "--bf16", "--learning-rate=1e-4", "--model", "2024", "--feed_encoder_state", "False"]
    recipe = read(tmp_path, "max_steps: 5\nseed: 3\nfeed_encoder_state: true", *words)
    assert recipe.arguments == {"max_steps": -1, "seed": 3, "bf16": True, "learning_rate": 1e-4}
    assert (recipe.model, recipe.feed_encoder_state) == ("2024", False)


def test_a_recipe_with_a_dropped_setting_opens_and_says_so(tmp_path):
    with pytest.warns(BartNerWarning, match="recipe.yaml: made_up_lists was dropped") as said:
        recipe = read(tmp_path, "made_up_lists: 0.15\nmasked_subwords: 0\nseed: 3")
    assert len(said) == 1 and recipe == read(tmp_path, "seed: 3")


def test_chosen_labels_keep_their_descriptions(tmp_path):
    recipe = read(tmp_path, "labels: {A: apple, B: bean}").with_labels(["B", "C"])
    assert recipe.labels == {"B": "bean", "C": None}


@pytest.mark.parametrize(
    ("content", "overrides", "message"),
    [
        ("seed: 1\nlerning_rate: 1", [], r"recipe.yaml:2: unknown key 'lerning_rate'; did you mean 'learning_rate'\?"),
        ("", ["--max_step", "1"], "--max_step: unknown key"),
        ("seed: 1\n\nseed: 2", [], "recipe.yaml:3: .*seed is set twice"),
        ("corpora:\n  a: 1\n  a: 2", [], "recipe.yaml:3: .*a is set twice"),
        ("", ["--max_steps", "1", "--max-steps=2"], "--max_steps is given twice"),
        ("max_steps: 1:30", [], "recipe.yaml:1: .*'1:30' is no int"),
        ("stages: [{seed: 1}, {sede: 2}]", [], "recipe.yaml: stage 2: unknown key 'sede'"),
        ("stages: [{train: a}]", [], "stage 1: train is the same for all stages"),
        ("max_steps: many", [], "recipe.yaml:1: max_steps must be int, not 'many'"),
        ("", ["--max_steps"], "max_steps must be int, not True"),
        ("seed: 1\n\tlabels: A", [], "recipe.yaml:2: not valid YAML"),
        ("- seed", [], "key: value"),
        ("labels: [caf\xe9]".encode("cp1252"), [], "not text in UTF-8"),
        ("", ["--seed", "1", "2"], "unexpected '2'"),
    ],
)
def test_mistakes_name_their_place(tmp_path, content, overrides, message):
    with pytest.raises(BartNerError, match=message):
        read(tmp_path, content, *overrides)


ALIASES = "lr_scheduler_kwargs:\n  a0: &a0 [x]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
MERGES = ALIASES.replace("[x]", "{x: 1}").replace("[", "{<<: [").replace("]", "]}")


@pytest.mark.parametrize(
    ("content", "overrides", "message"),
    [
        (ALIASES, [], "aliases make it longer"),
        (MERGES, [], "aliases make it longer"),
        ("labels: &all [*all]", [], "aliases make it longer"),
        ("labels: " + "[" * 600, [], "recipe.yaml:1: .* nested more than 20 deep"),
        ("seed: 1\nrun_name: 2024-13-45", [], "recipe.yaml:2: .*'2024-13-45' .* put it in quotes"),
        ("seed: " + "9" * 5000, [], "recipe.yaml:1: .* is no int"),
        ("seed: " + "1:" * 9000 + "1", [], "more than 10,000 characters"),
        ("bf16: !!bool perhaps", [], "'perhaps' is no bool"),
        ("seed: [" + "1, " * 2000 + "]", [], "seed must be int"),
        ("? [a, b]\n: 1", [], "key: value"),
        ("#" * 2_000_000, [], "too large"),
        ("", ["--expected_counts", "[" * 600], "expected_counts must be"),
        ("", ["--seed", "2024-13-45"], "seed must be int"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_recipe_past_a_limit_gets_a_short_error(tmp_path, content, overrides, message):
    with pytest.raises(BartNerError, match=message) as error:
        read(tmp_path, content, *overrides)
    assert len(str(error.value).replace(str(tmp_path), "")) < 200


def test_an_alias_within_the_limits_is_read(tmp_path):
    assert read(tmp_path, "eval_steps: &n 50\nsave_steps: *n").arguments == {"eval_steps": 50, "save_steps": 50}


def test_a_recipe_without_settings_is_told_of(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("# seed: 1\n")
    with pytest.warns(BartNerWarning, match="mine.yaml has no settings"):
        assert read_recipe(path) == read_recipe()


def test_a_recipe_is_one_yaml_document(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("seed: 1\n---\nseed: 2\n")
    with pytest.raises(BartNerError, match="mine.yaml:2: not valid YAML: expected a single document"):
        read_recipe(path)
