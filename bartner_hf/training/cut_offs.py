"""Fits the least score of each shape of entity on dev, and saves those with the model."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from ..evaluation.counts import Counts
from ..model.decoding import decoder_of, read_in_batches
from ..model.entities import Document, shapes_of
from ..model.joining import Weighing, join
from ..model.processing_bartner import BartNerProcessor
from ..model.tagging import overlaps_of, threshold_of, with_entities
from ..model.verifying import candidates_of

FLOOR = 0.05  # what `threshold=0` keeps
_TRIED = (0.05, 0.07, 0.1, 0.14, 0.19, 0.25, 0.32, 0.4, 0.48, 0.56, 0.64, 0.72, 0.8)
# Fewer entities of a shape in dev leave its cut-off alone. With this many, it goes half the way to the best on dev.
_FEWEST = 40
_NEW_POWER = 0.5  # a discontinuous candidate is doubted for each of its parts, so it scores too low
_RARE_SHAPE_WEIGHT = 0.1  # of the F1 on discontinuous entities, which hardly moves the F1 on all


def fit_cut_offs(model: Any, processor: BartNerProcessor, dev: Sequence[Document], *, is_new: bool) -> None:
    """Only for a model that drafts and verifies. Each cut-off starts where the model has it."""
    if decoder_of(model) != model.verify:
        return
    config, own = model.config, Weighing.of(model.config)
    powers = own.powers()
    if is_new and not own.cut_offs and own.discontinuous_power == 1:
        powers["discontinuous"] = _NEW_POWER

    def with_the_rest(fitted: dict[str, float]) -> dict[str, float]:
        """A shape that is not fitted moves with the flat ones."""
        return {shape: fitted["flat"] ** (1 / power) for shape, power in powers.items()} | fitted

    counts = Counter(shape for document in dev for shape in shapes_of(document.entities).values())
    cuts = {"flat": min(max(threshold_of(model), own.least_verified, FLOOR), 0.99)}
    if shapes := [shape for shape in ("flat", "discontinuous", "nested") if counts[shape] >= _FEWEST]:
        score = _Scorer(model, processor, dev)
    cuts |= {shape: with_the_rest(cuts)[shape] for shape in shapes}
    for shape in shapes:
        scores = [score(with_the_rest(cuts | {shape: cut})) for cut in _TRIED]
        cuts[shape] = _towards_the_best(cuts[shape], scores, counts[shape])
    config.cut_offs = {shape: float(f"{cut:.4g}") for shape, cut in with_the_rest(cuts).items()}
    config.discontinuous_power, config.least_verified = 1.0, min(FLOOR, own.least_verified)
    model.generation_config.update(allow_custom_entries=True, threshold=config.cut_offs["flat"])


def _towards_the_best(start: float, scores: Sequence[float], count: int) -> float:
    """Each score is evened out with its neighbours'. Of those that tie, the nearest to `start` is the best."""
    around = (fmean([own, *scores[max(0, n - 1) : n + 2]]) for n, own in enumerate(scores))
    even = {cut: round(score, 6) for cut, score in zip(_TRIED, around, strict=True)}
    best = max(_TRIED, key=lambda cut: (even[cut], -abs(cut - start)))
    return start + (best - start) * count / (count + _FEWEST)


class _Scorer:
    """Scores cut-offs on candidates that the model is asked for once."""

    def __init__(self, model: Any, processor: BartNerProcessor, dev: Sequence[Document]) -> None:
        self._config, self._processor, self._dev, self._cuts = model.config, processor, dev, processor.cut(dev)
        asks = model.config.verifier_share > 0

        def read(_: object, inputs: dict[str, Any]) -> Any:
            for own in candidates_of(model, inputs["encoder_outputs"], inputs["word_ids"], ask_decoder=asks):
                yield {entity: opinions for entity, opinions in own.items() if max(opinions) >= FLOOR**2}

        self._candidates = read_in_batches(model.eval(), processor, self._cuts, read)

    def __call__(self, cut_offs: dict[str, float]) -> float:
        weighing = Weighing(self._config.verifier_share, flat := cut_offs["flat"], 1, cut_offs)
        every, rare = Counts(), Counts()
        for gold, cut, candidates in zip(self._dev, self._cuts, self._candidates, strict=True):
            found = self._processor.entities(cut, [join(own, weighing) for own in candidates])
            both = gold.entities, with_entities(gold, found, flat, overlaps_of(self._config)).entities
            every += Counts.strict(*both)
            rare += Counts.strict(*([each for each in own if each.is_discontinuous] for own in both))
        return every.f1 + _RARE_SHAPE_WEIGHT * rare.f1
