"""Loading by a Hub id, from a stand-in on loopback."""

import hashlib
import json
import pickle
import re
import shutil
import socket
from copy import deepcopy

import pytest
from huggingface_hub import constants
from huggingface_hub.utils import _http
from transformers import AutoModel
from transformers.utils import hub as transformers_hub

from bartner_hf import BartForPointerNER, BartNerError, BartNerProcessor, load_pipeline
from tests.publishing import hub_stand_in

MAIN, V2 = "a" * 40, "b" * 40
ROUTE = re.compile(r"(?:/api/models)?/me/(\w+)(?:/(?:resolve|revision|tree)/(\w+))?/?([^?]*)")


class Downloads(hub_stand_in.Handler):
    """me/ner is private, and me/gated is closed to everyone."""

    def do_GET(self):
        if not (route := ROUTE.match(self.path)):
            return self.answer(404, {})
        name, revision, file = route.groups()
        commit = self.server.branches.get(revision or "main", revision)
        folder = self.server.folders.get(commit)
        if name == "gated":
            return self.answer(403, {"X-Error-Code": "GatedRepo"})
        if name != "ner" or self.headers["Authorization"] != "Bearer hf_test":
            return self.answer(404, {"X-Error-Code": "RepoNotFound"})
        if folder is None:
            return self.answer(404, {"X-Error-Code": "RevisionNotFound"})
        if self.path.startswith("/api/") and not file:
            return self.answer(
                200, {}, json.dumps([] if "/tree/" in self.path else {"id": "me/ner", "sha": commit}).encode()
            )
        if not (folder / file).is_file():
            return self.answer(404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": commit})
        content = (folder / file).read_bytes()
        return self.answer(200, {"X-Repo-Commit": commit, "ETag": hashlib.sha256(content).hexdigest()}, content)

    do_HEAD = do_GET

    def answer(self, status, headers, content=b""):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else content)


def point_at(url, monkeypatch):
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(transformers_hub, "_hf_api", None)  # made anew on use, for the endpoint above


@pytest.fixture
def hub(checkpoint, tmp_path, monkeypatch):
    """On the branch v2, the subfolder `small` has a model with short windows and a token of its own."""
    v2 = shutil.copytree(checkpoint, tmp_path / "v2")
    small = load_pipeline(checkpoint)
    small.processor = BartNerProcessor.for_model(small.model, window_size=32)
    small.processor.tokenizer.add_tokens(["only-in-v2"])
    small.save_pretrained(v2 / "small")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "default-cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    with hub_stand_in.running() as running:
        running.RequestHandlerClass = Downloads
        running.branches, running.folders = {"main": MAIN, "v2": V2}, {MAIN: checkpoint, V2: v2}
        point_at(running.url, monkeypatch)
        yield running


@pytest.mark.parametrize(
    "load",
    [
        AutoModel.from_pretrained,
        BartForPointerNER.from_pretrained,
        lambda *name, **options: load_pipeline(*name, **options).model,
    ],
)
def test_a_processor_comes_from_the_revision_and_the_place_of_its_model(hub, load, tmp_path):
    model = load("me/ner", revision="v2", subfolder="small", token="hf_test", cache_dir=tmp_path / "mine")
    hub.branches["v2"] = MAIN  # the branch moves on
    processor = BartNerProcessor.for_model(deepcopy(model))
    assert processor.window_size == 32 and "only-in-v2" in processor.tokenizer.get_vocab()
    model.set_labels(["Place", "New"])
    assert not list((tmp_path / "default-cache").rglob("snapshots"))

    model.save_pretrained(tmp_path / "saved")
    assert not any(
        b"hf_test" in each
        for each in [pickle.dumps(model), *(path.read_bytes() for path in (tmp_path / "saved").iterdir())]
    )


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("me/gated", {}, "a gated repository"),
        ("me/ner", {"token": "hf_test", "revision": "v3"}, "has no revision v3"),
        ("me/ner", {"token": False}, "a private one needs"),
        ("me/ner", {"token": "hf_test", "subfolder": "large"}, "me/ner/large: not a model's folder"),
        ("me/ner", {"local_files_only": True}, "not in the Hub's cache, and local_files_only is set"),
    ],
)
def test_an_error_gives_the_real_cause(hub, name, options, cause):
    with pytest.raises(BartNerError, match=cause):
        load_pipeline(name, **options)


def test_without_a_network_the_cache_answers_and_nothing_waits(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))  # a converted starter needs no backbone
    expected = load_pipeline("me/ner", token="hf_test")("We met in Oslo.")
    waits = []
    monkeypatch.setattr(_http.time, "sleep", waits.append)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # bound but not listening, so it refuses
        point_at(f"http://127.0.0.1:{deaf.getsockname()[1]}", monkeypatch)
        assert load_pipeline("me/ner", token="hf_test")("We met in Oslo.") == expected
        for name in ("me/other", "conll03"):
            with pytest.raises(BartNerError, match="the Hub could not be reached"):
                load_pipeline(name)
    assert not waits
