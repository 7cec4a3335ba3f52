"""`Trainer` for the BERT baselines: takes documents, and ends on the weights with the best dev F1."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import Trainer, TrainingArguments

from ..evaluation import strict_counts
from ..model.entities import Document
from ..model.linearization import PADDING
from ..training.callbacks import CollapseWarning
from ..training.rates import give_own_rate
from .bert import BertTagger
from .projection import flat_projection

# At the encoder's learning rate, the transitions would end about where they began.
_CRF_RATE_FACTOR = 100


class BertTrainer(Trainer):
    """The best weights are kept in memory, so a run needs no checkpoints."""

    def __init__(
        self, tagger: BertTagger, args: TrainingArguments, train: Sequence[Document], dev: Sequence[Document] = ()
    ) -> None:
        self.tagger, self.dev = tagger, dev
        self._best_weights: dict[str, torch.Tensor] = {}
        args.remove_unused_columns = False
        rows: Any = list(self._rows(train))
        unbatched: Any = dev or None
        super().__init__(tagger, args, self._collate, rows, unbatched, callbacks=[CollapseWarning()])

    def _rows(self, documents: Sequence[Document]) -> Iterator[dict[str, Any]]:
        processor, ids = self.tagger.processor, {tag: number for number, tag in enumerate(self.tagger.tags)}
        for document, cut in zip(documents, processor.cut(documents), strict=True):
            tags = flat_projection(document, newline_ends_sentence=processor.newline_ends_sentence).tags
            for window in cut.windows:
                own = tags[window.first_word : window.stop_word]
                if own[0][0] == "I":  # the window starts inside an entity, and the CRF allows no I there
                    own[0] = ("B", own[0][1])
                yield {"window": window, "input_ids": window.input_ids, "tags": [ids[tag] for tag in own]}

    def _collate(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, torch.Tensor]:
        labels = pad_sequence([torch.tensor(row["tags"]) for row in rows], batch_first=True, padding_value=PADDING)
        return self.tagger.collate([row["window"] for row in rows]) | {"labels": labels}

    def create_optimizer(self, model: torch.nn.Module | None = None) -> torch.optim.Optimizer:
        is_new = self.optimizer is None
        optimizer = super().create_optimizer(model)
        if is_new and self.tagger.crf is not None:
            rate = _CRF_RATE_FACTOR * self.args.learning_rate
            give_own_rate(optimizer, self.tagger.crf.parameters(), rate, weight_decay=0.0)
        return optimizer

    def evaluate(self, *_: Any, **__: Any) -> dict[str, float]:
        """Score dev against its whole gold. Of equally good weights, the later are kept."""
        counts = strict_counts(self.dev, self.tagger.tag(self.dev, batch_size=self.args.eval_batch_size))
        if counts.f1 >= (self.state.best_metric or 0.0):
            self.state.best_metric, self.state.best_global_step = counts.f1, self.state.global_step
            self._best_weights = {name: each.to("cpu", copy=True) for name, each in self.tagger.state_dict().items()}
        metrics = {f"eval_{name}": getattr(counts, name) for name in ("precision", "recall", "f1")}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def train(self, *args: Any, **kwargs: Any) -> Any:
        output = super().train(*args, **kwargs)
        if self._best_weights:
            self.tagger.load_state_dict(self._best_weights)
        return output
