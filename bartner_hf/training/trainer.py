"""`Trainer` for pointer models: takes documents, and scores them as the pipeline would tag them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from inspect import signature
from pathlib import Path
from statistics import fmean
from typing import Any, cast

import numpy as np
import torch
from peft import PeftModel
from torch.nn import Module
from torch.utils.data import DataLoader
from transformers import PreTrainedTokenizerBase, Trainer, TrainingArguments
from transformers.trainer_utils import EvalLoopOutput

from ..evaluation import strict_counts
from ..evaluation.answers import score_answers
from ..files.writing import atomic_file
from ..model.asking import columns_of
from ..model.decoding import decoder_of
from ..model.entities import Document
from ..model.errors import BartNerError
from ..model.modeling_bartner import BartForPointerNER
from ..model.options import Options
from ..model.processing_bartner import BartNerProcessor
from ..model.selection import overlaps_in
from ..model.settings import Cutting, values_of
from ..model.tagging import overlaps_of, tag_documents, threshold_of, with_entities
from ..model.windows import by_text
from ..publishing.card import CardFacts, render_card
from ..publishing.export import upload
from .adapters import Trainable, merged, new_weights
from .callbacks import CollapseWarning
from .cut_offs import fit_cut_offs
from .epochs import Epochs, EpochSampler
from .lessons import make_ready
from .rates import give_own_rate
from .rows import Collator, Corpus, Rows, as_gold
from .unsupported import refuse_offloading, refuse_unsupported

# A decoder that starts from nothing learns too slowly at a rate that suits an encoder's weights.
_NEW_DECODER_RATE = 8e-4
_CARD_ARGUMENTS = (
    "num_train_epochs",
    "max_steps",
    "learning_rate",
    "lr_scheduler_type",
    "warmup_steps",
    "weight_decay",
    "max_grad_norm",
    "per_device_train_batch_size",
    "gradient_accumulation_steps",
    "seed",
)


class BartNerTrainer(Trainer):
    """Takes `Trainer`'s arguments, with datasets in any form that `load_corpus` reads, or lists of `Document`.

    `processing_class` is a `BartNerProcessor` or a tokenizer; by default, the model's own. Each evaluation reports
    strict `precision`, `recall` and `f1` against the whole gold, what the model cannot express included, and
    `predict(...).predictions` are the tagged documents. `compute_metrics`, if given, is called with the gold and the
    tagged documents. With `discontinuous_repeats`, an epoch shows each sentence that has a discontinuous entity up to
    that many more times. `augment` shows the text in other cases and layouts, anew in each epoch. `head_learning_rate`
    is for the weights that the backbone did not bring. A model with a verifier is told which overlaps `train_dataset`
    has, and gives no others. An open model's `train_dataset` may be a `Mixture` of corpora. With `fit_threshold`,
    `train` ends by fitting such a model's cut-offs on `eval_dataset`.
    """

    model: Trainable
    train_dataset: Epochs

    def __init__(
        self,
        model: Trainable | None = None,
        args: TrainingArguments | None = None,
        *,
        train_dataset: Corpus | None = None,
        processing_class: BartNerProcessor | PreTrainedTokenizerBase | None = None,
        compute_metrics: Callable[[list[Document], list[Document]], dict[str, float]] | None = None,
        discontinuous_repeats: int = 0,
        head_learning_rate: float | None = None,
        augment: bool = False,
        fit_threshold: bool = True,
        **kwargs: Any,
    ) -> None:
        refuse_unsupported((vars(args) if args else {}) | kwargs)
        refuse_offloading(model)
        self.processor = processor = _processor(model, processing_class)
        self._head_learning_rate, self._fit_threshold = head_learning_rate, fit_threshold
        epochs = None
        if train_dataset is not None:
            seed, quiet = (args.seed, args.disable_tqdm or args.process_index > 0) if args else (42, False)
            epochs = Epochs(
                train_dataset, model, processor, seed=seed, repeats=discontinuous_repeats, augment=augment, quiet=quiet
            )
        kwargs.setdefault("data_collator", collator := Collator(processor, epochs.vectors if epochs else {}))
        super().__init__(model, args, train_dataset=epochs, processing_class=processor, **kwargs)
        refuse_unsupported({"fsdp": self.is_fsdp_enabled})  # `accelerate launch` can turn it on too
        processor.check_fits(self.model)
        self._tell_model(self.model)
        collator.columns = columns_of(self.model.config.attributes, self.model.config.relations)
        # Trainer would copy these too, with a warning that no user can act on.
        for name in ("bos_token_id", "eos_token_id", "pad_token_id"):
            if (token := getattr(processor.tokenizer, name)) is not None:
                for config in (self.model.config, self.model.generation_config):
                    setattr(config, name, token)
        self.args.dataloader_pin_memory &= self.args.device.type != "cpu"
        if epochs and self.is_world_process_zero():
            epochs.warn_of_losses(self.model.config.longest_run if self.model.config.verifier else None)
        self.args.remove_unused_columns = False
        self.label_smoother = None  # the model smooths, since it knows which outputs exist
        self._extra_metrics, self._is_new = compute_metrics, not self.model.config.architectures
        self.add_callback(CollapseWarning())

    def _tell_model(self, model: Trainable) -> None:
        """What a model saves of its training, beside the weights."""
        config = model.config
        config.cutting = values_of(Cutting, self.processor)
        if self.train_dataset is not None:
            make_ready(model, self.train_dataset.documents)
        if config.verifier and self.train_dataset is not None and not config.is_open:
            seen = overlaps_in(self.train_dataset.documents) | {tuple(kind) for kind in config.overlaps or ()}
            config.overlaps = [list(kind) for kind in sorted(seen)]

    def call_model_init(self, trial: Any = None) -> Any:
        model: Any = super().call_model_init(trial)
        if hasattr(self, "train_dataset"):  # `train` makes the model anew
            self._tell_model(model)
        return model

    def train(self, *args: Any, **kwargs: Any) -> Any:
        output = super().train(*args, **kwargs)
        if self._fit_threshold and self.eval_dataset is not None:
            own: Any = self.eval_dataset.values() if isinstance(self.eval_dataset, Mapping) else [self.eval_dataset]
            self.fit_cut_offs([document for each in own for document in as_gold(each)])
        return output

    def fit_cut_offs(self, dev: Sequence[Document]) -> None:
        plain = self.model.get_base_model() if isinstance(self.model, PeftModel) else self.model
        fit_cut_offs(plain, self.processor, dev, is_new=self._is_new)

    def create_optimizer(self, model: Module | None = None) -> torch.optim.Optimizer:
        is_new, rate = self.optimizer is None, self._head_learning_rate
        optimizer = super().create_optimizer(model)
        config = self.model.config
        # A model that was saved has a trained decoder already.
        if rate is None and config.encoder_config is not None and not config.architectures:
            rate = max(self.args.learning_rate, _NEW_DECODER_RATE)
        if is_new and rate is not None:
            give_own_rate(optimizer, new_weights(self.model), rate)
        return optimizer

    def compute_loss(self, model: Module, inputs: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        inputs = {name: value for name, value in inputs.items() if name != "row"}
        if self.args.label_smoothing_factor:
            inputs["label_smoothing"] = self.args.label_smoothing_factor
        return super().compute_loss(model, inputs, *args, **kwargs)

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        # BART's two `embed_tokens` are the shared table under other names, which a checkpoint holds once.
        missing = [key for key in load_result.missing_keys if ".embed_tokens." not in key]
        super()._issue_warnings_after_load(load_result._replace(missing_keys=missing))

    def _get_train_sampler(self, train_dataset: Any = None) -> Any:
        epochs = self.train_dataset if train_dataset is None else train_dataset
        is_grouped = self.args.train_sampling_strategy == "group_by_length"
        if not is_grouped and not epochs.varies:
            return super()._get_train_sampler(train_dataset)
        return EpochSampler(
            epochs,
            group_size=self.args.train_batch_size * self.args.gradient_accumulation_steps if is_grouped else None,
            seed=self.args.seed if self.args.data_seed is None else self.args.data_seed,
        )

    def _get_eval_sampler(self, eval_dataset: Any) -> Any:
        return sorted(range(len(eval_dataset)), key=lambda row: -len(eval_dataset[row].window.input_ids))

    def get_eval_dataloader(self, eval_dataset: Any = None) -> DataLoader:
        if isinstance(eval_dataset, str) and isinstance(self.eval_dataset, Mapping):
            eval_dataset = self.eval_dataset[eval_dataset]
        if eval_dataset is None and self.eval_dataset is None:
            raise BartNerError("evaluation needs an eval_dataset")
        return self.get_test_dataloader(self.eval_dataset if eval_dataset is None else eval_dataset)

    def get_test_dataloader(self, test_dataset: Any) -> DataLoader:
        drop_last, self.args.dataloader_drop_last = self.args.dataloader_drop_last, False  # every window is scored
        try:
            return super().get_test_dataloader(Rows(as_gold(test_dataset), self.processor))
        finally:
            self.args.dataloader_drop_last = drop_last

    def prediction_step(
        self, model: Any, inputs: dict[str, Any], prediction_loss_only: bool, ignore_keys: list[str] | None = None
    ) -> Any:
        """The loss, the decoded sequences, and the rows' indices: sorting and processes both change their order."""
        inputs = self._prepare_inputs(inputs)
        model = self.accelerator.unwrap_model(model)
        batch = {name: inputs[name] for name in ("input_ids", "attention_mask", "word_ids")}
        with torch.no_grad(), self.accelerator.autocast():
            batch["encoder_outputs"] = model.encode(inputs["input_ids"], inputs["attention_mask"])
            loss = model(**batch, labels=inputs["labels"], label_smoothing=self.args.label_smoothing_factor).loss
            output = decoder_of(model)(**batch)
        return loss, (output.sequences, output.entity_scores), inputs["row"]

    def evaluation_loop(
        self,
        dataloader: DataLoader,
        description: str,
        prediction_loss_only: bool | None = None,
        ignore_keys: list[str] | None = None,
        metric_key_prefix: str = "eval",
    ) -> EvalLoopOutput:
        with _weights_kept(self.model, self.args):
            output: Any = super().evaluation_loop(dataloader, description, False, ignore_keys, metric_key_prefix)
        dataset: Any = dataloader.dataset
        tagged = self._tagged(dataset, output.label_ids, *output.predictions)
        counts = strict_counts(dataset.documents, tagged)
        metrics = {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
        if self.model.config.attributes or self.model.config.relations:
            model = self.accelerator.unwrap_model(self.model)
            tagged = tag_documents(model, self.processor, tagged, Options(given=True))
            answers = score_answers(list(zip(dataset.documents, tagged, strict=True)), given=False)
            own = {f"{kind}_f1": answers[kind]["f1"] for kind in ("attributes", "relations") if kind in answers}
            metrics |= own | {"mean_f1": fmean([counts.f1, *own.values()])}
        if self._extra_metrics is not None:
            metrics |= self._extra_metrics(dataset.documents, tagged)
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in metrics.items()}
        return output._replace(predictions=tagged, label_ids=None, metrics=metrics | output.metrics)

    def _tagged(self, dataset: Rows, rows: Any, sequences: Any, scores: Any) -> list[Document]:
        # Processes repeat some rows to fill their last batches; each counts once.
        _, first_seen = np.unique(rows, return_index=True)
        output = {"sequences": sequences[first_seen], "entity_scores": scores[first_seen]}
        readings = by_text(dataset.cuts, self.processor.read([row.window for row in dataset.rows], output))
        found = zip(dataset.documents, map(self.processor.entities, dataset.cuts, readings), strict=True)
        least, overlaps = threshold_of(self.model), overlaps_of(self.model.config)
        return [with_entities(document, own, least, overlaps) for document, own in found]

    def create_model_card(self, *args: Any, **facts: Any) -> None:
        """Write `README.md` into the output folder. Takes `Trainer`'s arguments, and other fields of `CardFacts`."""
        facts |= signature(super().create_model_card).bind(*args).arguments
        if self.is_world_process_zero():
            with atomic_file(Path(self.args.output_dir or "", "README.md")) as stream:
                stream.write(render_card(self.model.config, self.processor, self._card_facts(facts)))

    def push_to_hub(
        self,
        commit_message: str | None = "End of training",
        blocking: bool = True,
        token: str | None = None,
        revision: str | None = None,
        private: bool | None = None,
        **facts: Any,
    ) -> Any:
        """Upload what `bartner publish` would. The inherited method uploads the whole output folder, pickles too."""
        if not blocking:
            raise BartNerError("push_to_hub waits for the upload: leave out blocking=False")
        if not self.is_world_process_zero():
            return None
        return upload(
            merged(self.accelerator.unwrap_model(self.model)),
            self.processor,
            self._card_facts(facts),
            private=self.args.hub_private_repo if private is None else private,
            token=token or self.args.hub_token,
            revision=revision or self.args.hub_revision,
            commit_message=commit_message,
        )

    def _push_from_checkpoint(self, checkpoint_folder: str) -> None:
        """Nothing is uploaded during training: checkpoints hold pickles and local paths."""

    def _card_facts(self, given: Mapping[str, Any]) -> CardFacts:
        evaluations = [entry for entry in self.state.log_history if "eval_f1" in entry]
        # The scores must be those of the weights that the model has now.
        step = self.state.best_global_step if self.args.load_best_model_at_end else self.state.global_step
        metrics: dict[str, Any] = {}
        for entry in evaluations:
            if entry["step"] == step:
                scores = {name: entry[f"eval_{name}"] for name in ("precision", "recall", "f1")}
                metrics = scores | {"split": "dev", "dev": scores}
        arguments = self.args.to_dict()
        name = self.args.hub_model_id or Path(self.args.output_dir or "").resolve().name
        known: dict[str, Any] = {
            "name": name,
            "metrics": metrics,
            "recipe": {key: arguments[key] for key in _CARD_ARGUMENTS},
        }
        return CardFacts(**known | {key: value for key, value in given.items() if value is not None})


def _processor(model: Trainable | None, given: BartNerProcessor | PreTrainedTokenizerBase | None) -> BartNerProcessor:
    if hasattr(given, "cut"):  # no isinstance: a checkpoint's own code has its own class
        return cast(BartNerProcessor, given)
    if model is None:
        raise BartNerError("give a model, or model_init together with a BartNerProcessor as processing_class")
    if given is not None and not isinstance(given, PreTrainedTokenizerBase):
        raise BartNerError("processing_class must be a tokenizer or a BartNerProcessor: see BartNerProcessor.for_model")
    return BartNerProcessor.for_model(cast(BartForPointerNER, model), tokenizer=given)


@contextmanager
def _weights_kept(model: Module, args: TrainingArguments) -> Iterator[None]:
    """For a full evaluation in half precision, Trainer rounds the weights for good, and they would be saved so."""
    exact = {each: each.data.cpu() for each in model.parameters()} if args.bf16_full_eval or args.fp16_full_eval else {}
    try:
        yield
    finally:
        for each, values in exact.items():
            each.data = values.to(each.device)
