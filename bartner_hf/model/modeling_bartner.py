"""The pointer model of Yan et al. 2021 as a transformers model. Its equations are in `pointer_head`."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, pad
from transformers import BartModel, GenerationConfig, GenerationMixin, MBartModel, PreTrainedModel
from transformers.modeling_outputs import Seq2SeqLMOutput

from .answer_head import AnswerHead
from .asking import Attributes, Relations, columns_of
from .backbone import Packing, run_decoder, run_encoder
from .checkpoint import (
    HubOptions,
    add_processor_file,
    check_generation_config,
    give_weights_the_usual_mode,
    saved_cutting,
)
from .configuration_bartner import BartNerConfig
from .constraints import Constraints
from .decoding import read_windows
from .encoders import EncoderBackbone
from .errors import BartNerError
from .generation_settings import CANNOT_VERIFY, search_settings
from .indexing import Array
from .kernels import Kernels
from .label_reader import LabelReader
from .labels import Labels, check_open_labels, describe_labels
from .linearization import END, FIRST_LABEL, PADDING, Reading, delinearize, subwords_of
from .offload import prepare_device_map
from .pointer_head import IMPOSSIBLE, PointerHead, Source
from .processing_bartner import BartNerProcessor
from .questions import QuestionInputs
from .search import PointerSearchOutput, search
from .starting import Start, label_vector, load_label_encoder, start_from_bart, start_from_encoder
from .stepping import CachedStepper, PlainStepper
from .tagging import tag_texts
from .token_classification import serve_token_classification
from .verifier import verifier_loss
from .verifying import draft_and_verify
from .voting import vote
from .windows import CutText

_NO_TAGS = (
    "this model points at words and has no logits for each token. To find entities, use "
    'pipeline("ner", model=model, tokenizer=tokenizer), or model.generate(**processor(texts))'
)


class BartForPointerNER(PreTrainedModel, GenerationMixin):
    """Writes a window's entities as pointers into it, each closed by a label. Its backbone is BART or an encoder."""

    config: BartNerConfig
    base_model_prefix = "model"
    supports_gradient_checkpointing = True
    accepts_loss_kwargs = True
    _supports_sdpa = True

    def __init__(self, config: BartNerConfig) -> None:
        super().__init__(config)
        backbone_class: Any = MBartModel if config.backbone_type == "mbart" else BartModel
        self.model = backbone_class(config) if config.encoder_config is None else EncoderBackbone(config)
        self.head = PointerHead(config)
        self.label_reader: Any = LabelReader(config) if config.is_open else None
        self.generation_config = GenerationConfig()
        self.kernels = Kernels()
        self.hub_options = HubOptions()
        self._embed_scale = config.hidden_size**0.5 if config.scale_embedding else 1.0
        self.post_init()

    @classmethod
    def from_bart(
        cls, backbone: str | os.PathLike, labels: Labels, *, tokenizer: Any = None, **settings: Any
    ) -> "BartForPointerNER":
        """Start a pointer model from a BART-family checkpoint.

        Args:
            backbone: A Hub id or a folder.
            labels: Names, or a mapping from each name to words that describe it: `{"LOC": "location"}`.
            tokenizer: Cuts those words. By default, the backbone's.
            settings: Fields of `BartNerConfig`. `decoder_layers=2` keeps only the decoder's first two layers.
                `label_encoder`, a sentence encoder's Hub id or folder, makes an open model, which takes any labels.
        """
        return cls._start(partial(start_from_bart, backbone), labels, tokenizer, settings)

    @classmethod
    def from_encoder(
        cls, encoder: str | os.PathLike, labels: Labels, *, tokenizer: Any = None, **settings: Any
    ) -> "BartForPointerNER":
        """Start a pointer model from a text encoder, such as BERT, RoBERTa or ModernBERT. Its decoder is new.

        The arguments are those of `from_bart`. The options that go beyond the paper are on, unless `settings` say no.
        """
        return cls._start(partial(start_from_encoder, encoder, tokenizer), labels, tokenizer, settings)

    @classmethod
    def _start(
        cls, start: Callable[[dict[str, Any]], Start], labels: Labels, tokenizer: Any, settings: dict[str, Any]
    ) -> "BartForPointerNER":
        descriptions = describe_labels(labels)
        source = settings.pop("label_encoder", None)
        opening, label_encoder, label_tokenizer = load_label_encoder(source) if source else ({}, None, None)
        config, weights = start(opening | settings)
        model = cls(config)
        brought = model.model if config.encoder_config is None else model.model.encoder
        brought.load_state_dict({name: weights[name] for name in brought.state_dict()})
        if label_encoder is not None:
            reader = model.label_reader
            reader.encoder.load_state_dict(label_encoder.state_dict())
            reader.tokenizer, reader.source = label_tokenizer, config.label_encoder or str(Path(source).resolve())
        model._replace_labels(descriptions, tokenizer, keep={})
        return model.eval()

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *arguments: Any, **options: Any) -> Any:
        """As in transformers. The model also keeps how it cuts text, and where its tokenizer is."""
        name = pretrained_model_name_or_path
        loaded: Any = super().from_pretrained(name, *arguments, **options)
        model = loaded[0] if options.get("output_loading_info") else loaded
        if name is not None:
            model.hub_options = HubOptions.pinned(name, options)
            model.config.cutting = saved_cutting(name, model.hub_options) or model.config.cutting
            if options.get("generation_config") is None:
                check_generation_config(name, model.hub_options)
        if model.config.is_open:
            model.label_reader.requires_grad_(False)
            if name is not None:
                model.label_reader.load_tokenizer(name, model.hub_options)
        prepare_device_map(model)
        return loaded

    def save_pretrained(
        self, save_directory: str | os.PathLike, is_main_process: bool = True, *arguments: Any, **options: Any
    ) -> None:
        """As in transformers. With the tokenizer saved beside it, the folder is a whole checkpoint."""
        if writes := is_main_process and not Path(save_directory).is_file():
            add_processor_file(self.config, Path(save_directory))
        super().save_pretrained(save_directory, is_main_process, *arguments, **options)
        if writes:
            give_weights_the_usual_mode(Path(save_directory))
            if self.config.is_open:
                self.label_reader.save_tokenizer(Path(save_directory))

    def make_processor(self, tokenizer: Any = None) -> BartNerProcessor:
        """For a pipeline that was given none. Like `tag`, this call may never change."""
        return BartNerProcessor.for_model(self, tokenizer=tokenizer)

    def set_labels(self, labels: Labels, *, tokenizer: Any = None) -> None:
        """Change the labels. Those that stay keep their vectors, by name; new ones start from their descriptions.

        An open model's weights do not change: these become the labels of a call that names none.
        """
        if self.config.is_open:
            self._replace_labels(describe_labels(labels, self.config.label_descriptions), None, keep={})
            return
        keep = dict(zip(self.config.labels, self.head.label_embeddings.weight, strict=True))
        self._replace_labels(describe_labels(labels), tokenizer, keep=keep)
        if self.config.labels != list(keep) and not self.config.cut_offs:  # with those, it is the only cut-off
            vars(self.generation_config).pop("threshold", None)  # it was chosen for the old labels
        if self.config.overlaps is not None:
            self.config.overlaps = [kind for kind in self.config.overlaps if {*kind[1::2]} <= {*self.config.labels}]

    @torch.no_grad()
    def _replace_labels(self, descriptions: dict[str, str], tokenizer: Any, *, keep: dict[str, Tensor]) -> None:
        if self.config.is_open:
            check_open_labels(descriptions)
            self.config.label_descriptions = descriptions
        else:
            self._replace_tables(descriptions, tokenizer, keep)
        self.config.id2label = dict(enumerate(descriptions))
        self.config.label2id = {name: index for index, name in enumerate(descriptions)}

    def _replace_tables(self, descriptions: dict[str, str], tokenizer: Any, keep: dict[str, Tensor]) -> None:
        if tokenizer is None and descriptions.keys() - keep.keys():
            tokenizer = self.hub_options.load_tokenizer(self.config)
        vectors = [
            keep[name] if name in keep else self._narrow(label_vector(description, tokenizer, self._embeddings))
            for name, description in descriptions.items()
        ]
        self.head.label_embeddings = nn.Embedding.from_pretrained(torch.stack(vectors), freeze=False)
        if self.head.span_scorer is not None:
            self.head.span_scorer.relabel(list(keep), list(descriptions))

    def set_questions(self, attributes: Attributes, relations: Relations) -> None:
        """Make ready to learn these, beside those that the model has. They become those of a call that names none."""
        config, old = self.config, columns_of(self.config.attributes, self.config.relations)
        config.attributes = _united(config.attributes, attributes)
        config.relations = _united(config.relations, relations)
        if not config.answers:
            config.answers, self.head.answerer = True, AnswerHead(config).to(self._embeddings).train(self.training)
            self.head.answerer.apply(self._init_weights).start()
        elif not config.is_open and (new := columns_of(config.attributes, config.relations)) != old:
            self.head.answerer.rename(old, new, config.init_std)

    @torch.inference_mode()
    def answer(self, states: Array, asked: QuestionInputs, vectors: Tensor | None) -> tuple[Array, ...]:
        """One window's logits, as `AnswerHead` gives them. An open model's `vectors` are from `read_labels`."""
        inputs = QuestionInputs(*(torch.from_numpy(each).to(self.device) for each in asked))
        vectors = self.head.embed_labels(None) if vectors is None else vectors.to(self._embeddings)
        logits = self.head.answerer(torch.from_numpy(states).to(self._embeddings), inputs, vectors)
        return tuple(each.cpu().numpy() for each in logits)

    def read_labels(self, descriptions: Sequence[str]) -> Tensor:
        """An open model's vectors for these texts. Each is worked out once."""
        return self.label_reader.vectors(descriptions)

    @property
    def _embeddings(self) -> Tensor:
        """The token table without mBART's scale, which belongs to the layers' input and would swamp the scores."""
        return self.model.shared.weight

    def _narrow(self, embedded: Tensor) -> Tensor:
        return embedded if self.config.encoder_config is None else self.model.narrow_embeddings(embedded)

    def encode(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, label_vectors: Tensor | None = None
    ) -> Source:
        """An open model's `label_vectors` are from `read_labels`; by default, those of its own labels."""
        if input_ids.shape[1] > self.config.max_position_embeddings:
            raise BartNerError(f"a window has at most {self.config.max_position_embeddings} subwords")
        packing = Packing(torch.ones_like(input_ids) if attention_mask is None else attention_mask)
        return self.encode_packed(input_ids, packing, label_vectors)

    def encode_packed(self, input_ids: Tensor, packing: Packing, label_vectors: Tensor | None) -> Source:
        subwords = packing.pack(input_ids % self.config.vocab_size if self.config.see_case else input_ids)
        # One look-up for all three: each would cost a gradient as large as the whole table.
        marks = input_ids.new_tensor([self.config.start_token_id, self.config.end_token_id])
        looked_up = self._narrow(embedding(torch.cat([marks, subwords]), self._embeddings))
        start, end, embedded = looked_up[0], looked_up[1], looked_up[2:]
        if self.config.encoder_config is None:
            encoded = states = run_encoder(self.model.encoder, embedded * self._embed_scale, packing)
        else:
            encoded = self.model.narrow_states(states := self.model.read(input_ids, packing))
        if label_vectors is None and self.config.is_open:
            own = describe_labels(self.config.labels, self.config.label_descriptions)
            label_vectors = self.read_labels(list(own.values()))
        vectors = None if label_vectors is None else label_vectors.to(self._embeddings)
        return Source(packing, embedded, encoded, start, end, states, self.head.embed_labels(vectors), vectors)

    def feedback(self, outputs: Tensor, first_subwords: Tensor, source: Source) -> Tensor:
        return self.head.feedback(outputs, first_subwords, source) * self._embed_scale

    def score(
        self,
        states: Tensor,
        keys: Tensor,
        mask: Tensor,
        anchors: Tensor | None = None,
        end: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> Tensor:
        """See `PointerHead.logits`. Without `anchors`, the states are scored as first steps."""
        anchors = mask.new_zeros(states.shape[:2], dtype=torch.long) if anchors is None else anchors
        end = self._narrow(self._embeddings[self.config.end_token_id]) if end is None else end
        labels = self.head.embed_labels(None) if labels is None else labels
        return self.head.logits(states, keys, mask, anchors, torch.cat([end[None], labels]))

    def teacher_force(self, source: Source, targets: Tensor) -> Tensor:
        """The logits of each step of `targets`, given the steps before it. Shape: (windows, steps, outputs)."""
        target = Packing(targets != PADDING)
        previous = pad(targets[:, :-1], (1, 0), value=END)
        first_subwords = target.pack(source.packing.first_cells[:, None].expand_as(targets))
        embedded = self.feedback(target.pack(previous), first_subwords, source)
        states = run_decoder(self.model.decoder, embedded, target, source.encoded, source.packing)
        anchors = self.head.anchors(previous, len(source.labels))
        states, keys = target.unpack(states), self.head.keys(source)
        return self.score(states, keys, source.packing.mask, anchors, source.end, source.labels)

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        word_ids: Tensor | None = None,
        labels: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        label_smoothing: float = 0.0,
        encoder_outputs: Source | None = None,
        label_vectors: Tensor | None = None,
        label_counts: Tensor | None = None,
        lessons: Sequence[Mapping[str, Any]] | None = None,
        name_vectors: Tensor | None = None,
    ) -> Seq2SeqLMOutput:
        """Teacher forcing on a batch from `BartNerProcessor`. Without `labels`, the logits of the first step.

        The loss is the mean over the target's steps, or their sum over `num_items_in_batch` when gradients accumulate.
        `word_ids` is for the span scorer and for `generate`, so one batch serves both. `encoder_outputs`, here and
        there, is the result of `encode` for this batch, if the caller has it already.

        An open model's batch may bring its own `label_vectors`. `label_counts`, (windows, labels), then says how common
        each label is in a window's corpus, with 0 where nobody knows whether the window has it. `lessons` has
        each window's questions about attributes and relations, if any, and `name_vectors` an open model's names.
        """
        if labels is None and word_ids is None and encoder_outputs is None:
            raise BartNerError(_NO_TAGS)
        source = encoder_outputs or self.encode(input_ids, attention_mask, label_vectors)
        if labels is None:
            return Seq2SeqLMOutput(logits=self.teacher_force(source, torch.full_like(input_ids[:, :1], END)))
        logits = self.teacher_force(source, labels)
        if label_counts is not None:
            unknown = pad(label_counts == 0, (FIRST_LABEL, input_ids.shape[1]))
            logits = logits.masked_fill(unknown[:, None], IMPOSSIBLE)
        log_probs = logits.log_softmax(dim=2)
        losses = -log_probs.gather(2, labels.clamp(min=END)[..., None])[..., 0]
        if label_smoothing:
            # Spread over the outputs that exist: PyTorch's and Trainer's smoothing count padding too, and overflow.
            real = logits > IMPOSSIBLE
            losses = losses.lerp(-log_probs.where(real, 0.0).sum(dim=2) / real.sum(dim=2), label_smoothing)
        counted = labels != PADDING
        steps = counted.sum() if num_items_in_batch is None else num_items_in_batch
        loss = losses.where(counted, 0.0).sum()
        if self.head.span_scorer is not None:
            loss = loss + self._span_loss(source, word_ids, labels, label_counts)
        if lessons and self.config.answers:
            answerer, vectors = self.head.answerer, source.labels if name_vectors is None else name_vectors
            states = answerer.states(source.states).split(source.packing.lengths.tolist())
            for own, lesson in zip(states, lessons, strict=True):
                loss = loss + answerer.loss(own, lesson, vectors) if lesson else loss
        return Seq2SeqLMOutput(loss=loss / steps, logits=logits)

    def _span_loss(self, source: Source, word_ids: Tensor | None, targets: Tensor, counts: Tensor | None) -> Tensor:
        if word_ids is None:
            raise BartNerError("the span scorer needs word_ids: pass on everything that the processor returns")
        scorer: Any = self.head.span_scorer
        settings: Any = {"representation": self.config.representation, "num_labels": len(source.labels)}
        rows = zip(targets.tolist(), word_ids.tolist(), strict=True)
        gold = [delinearize(sequence, subwords_of(ids), **settings).entities for sequence, ids in rows]
        loss = scorer(source.states, source.packing, word_ids, source.label_vectors).loss(gold, counts)
        if self.head.verifier is None:
            return loss
        return loss + verifier_loss(self, source, word_ids, gold, None if counts is None else counts > 0)

    @torch.no_grad()
    def generate(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        word_ids: Tensor | None = None,
        *,
        generation_config: GenerationConfig | None = None,
        num_beams: int | None = None,
        length_penalty: float | None = None,
        max_new_tokens: int | None = None,
        constrained: bool = True,
        use_cache: bool = True,
        encoder_outputs: Source | None = None,
    ) -> PointerSearchOutput:
        """Find the best sequence for each window of a batch from `BartNerProcessor`.

        Args:
            num_beams: 1 is greedy search. This and the next two default to `generation_config`, then to the model's.
            length_penalty: Finished beams are ranked by log-probability over length to this power; 1 if unset.
            max_new_tokens: A window's budget of steps. If unset, 32 and 4 for each of its own subwords.
            constrained: False is the paper's search, which can write invalid entities and asks no span scorer.
            use_cache: False decodes every prefix again, for the same result.
        """
        given = {"num_beams": num_beams, "length_penalty": length_penalty, "max_new_tokens": max_new_tokens}
        chosen = search_settings(self.generation_config, generation_config, **given)
        num_beams, max_new_tokens = int(chosen["num_beams"]), chosen["max_new_tokens"]
        source = encoder_outputs or self.encode(input_ids, attention_mask)
        num_labels, constraints = len(source.labels), None
        if constrained:
            if word_ids is None:
                raise BartNerError("constrained search needs word_ids: pass on everything that the processor returns")
            constraints = Constraints.start(
                word_ids, representation=self.config.representation, num_labels=num_labels, num_beams=num_beams
            )
        lengths = source.packing.lengths
        budgets = 32 + 4 * lengths if max_new_tokens is None else torch.full_like(lengths, max_new_tokens)
        found = search(
            CachedStepper(self, source, num_beams) if use_cache else PlainStepper(self, source),
            constraints,
            budgets=budgets.clamp(max=self.config.max_position_embeddings),
            num_labels=num_labels,
            num_beams=num_beams,
            length_penalty=chosen["length_penalty"],
        )
        if constrained and word_ids is not None and self.head.span_scorer is not None:
            return vote(self, source, word_ids, found)
        return found

    @torch.no_grad()
    def verify(
        self, input_ids: Tensor, attention_mask: Tensor, word_ids: Tensor, *, encoder_outputs: Source | None = None
    ) -> PointerSearchOutput:
        """Draft candidates and score them in one pass of the decoder. Takes and gives what `generate` does."""
        if not self.config.verifier:
            raise BartNerError(CANNOT_VERIFY)
        return draft_and_verify(self, encoder_outputs or self.encode(input_ids, attention_mask), word_ids)

    def read_windows(self, processor: BartNerProcessor, cuts: Sequence[CutText], **options: Any) -> list[list[Reading]]:
        return read_windows(self, processor, cuts, **options)

    def tag(
        self, processor: BartNerProcessor, texts: Sequence[str | Sequence[str]], **options: Any
    ) -> list[list[dict[str, Any]]]:
        """The pipeline's results for `texts`, each a string or a list of words.

        A pipeline may make this call on a model of another release, so its
        arguments may be added to but never changed.
        """
        return tag_texts(self, processor, texts, **options)


def _united(old: Mapping[str, Sequence[Any]] | None, new: Mapping[str, Sequence[Any]]) -> dict[str, list[Any]] | None:
    united = {name: list(own) for name, own in (old or {}).items()}
    for name, own in new.items():
        united[name] = [*united.get(name, ()), *(each for each in own if each not in united.get(name, ()))]
    return united or None


BartForPointerNER.register_for_auto_class("AutoModel")
serve_token_classification()
