"""Training text that another model labels, so that a small model can learn from a large one."""

import sys
from collections.abc import Mapping
from typing import Any

from tqdm.auto import tqdm

from ..files.batches import batched
from ..inference.inputs import Input
from ..loading.pipelines import load_pipeline
from ..model.entities import Document
from ..model.errors import BartNerError, warn
from .settings import Recipe

_BATCH_CHARACTERS = 50_000


def _unlabelled(path: str, read_options: Mapping[str, Any]) -> list[Document]:
    """Read as `bartner tag` reads its input. Any entities that it has are ignored."""
    return list(Input(path, options={"encoding": read_options.get("encoding")}).documents())


def taught(recipe: Recipe, gold: Mapping[str, list[Document]], read_options: Mapping[str, Any]) -> list[Document]:
    """The unlabelled texts with the teacher's entities, of the recipe's labels, or else the gold's, or else its own."""
    texts, known = _unlabelled(recipe.unlabelled or "", read_options), {e.text for own in gold.values() for e in own}
    documents = [each for each in texts if each.text not in known]
    if left_out := len(texts) - len(documents):
        warn(f"{recipe.unlabelled}: {left_out:,} text(s) are in train, dev or test too, and are not taught")
    labels = recipe.labels or sorted({e.label for each in gold.get("train", ()) for e in each.entities}) or None
    teacher = load_pipeline(recipe.teacher or "")
    tagged: list[Document] = []
    with tqdm(total=len(documents), desc="the teacher tags", unit=" documents", disable=None, leave=False) as progress:
        for batch in batched(documents, (lambda document: len(document.text), _BATCH_CHARACTERS)):
            tagged += teacher.tag(batch, teacher.options.but(labels=labels))
            progress.update(len(batch))
    if not (count := sum(len(each.entities) for each in tagged)):
        raise BartNerError(f"{recipe.unlabelled}: the teacher {recipe.teacher} finds no entity to learn from")
    print(f"the teacher found {count:,} entities in {len(tagged):,} unlabelled document(s)", file=sys.stderr)
    return tagged
