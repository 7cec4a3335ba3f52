import bartner_hf


def test_the_version_is_the_packages(bartner):
    outcome = bartner("--version")
    assert (outcome.status, outcome.out) == (0, f"bartner {bartner_hf.__version__}\n")
