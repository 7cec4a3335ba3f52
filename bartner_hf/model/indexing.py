"""Where a batch's words, runs and steps lie in its tensors. Needs only NumPy, so torch and ONNX Runtime share it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import log, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .drafting import ENVELOPE, FLOOR, GAP, Run
from .errors import BartNerError
from .linearization import WordEntity

Array = NDArray[Any]
Words = tuple[int, ...]

# This bounds a batch's memory, whatever the batch size.
_BATCH_SUBWORDS = 8192
_FLOOR_LOGIT = log(FLOOR / (1 - FLOOR))


def batches(
    lengths: Sequence[int], batch_size: int, *, subwords: int = _BATCH_SUBWORDS, padding: int = 3 * _BATCH_SUBWORDS
) -> Iterator[list[int]]:
    """The windows' indices from the longest down, in batches with at most so many subwords and so much padding."""
    if batch_size < 1:
        raise BartNerError(f"batch_size must be at least 1, not {batch_size}")
    batch: list[int] = []
    total = 0
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        total += lengths[index]
        padded = (len(batch) + 1) * lengths[batch[0]] if batch else 0
        if batch and (len(batch) == batch_size or total > subwords or padded - total > padding):
            yield batch
            batch, total = [], lengths[index]
        batch.append(index)
    if batch:
        yield batch


def padded(rows: Sequence[Sequence[int]], value: int) -> Array:
    width = max(map(len, rows), default=0)
    return np.array([[*row, *[value] * (width - len(row))] for row in rows], np.int64).reshape(len(rows), width)


def mask_of(lengths: Array) -> Array:
    return np.arange(lengths.max()) < lengths[:, None]


def sigmoid(logits: Array) -> Array:
    return np.exp(-np.logaddexp(0, -logits))


def _word_edges(word_ids: Array) -> tuple[Array, Array]:
    starts, differs = word_ids >= 0, word_ids[:, 1:] != word_ids[:, :-1]
    ends = starts.copy()
    starts[:, 1:] &= differs
    ends[:, :-1] &= differs
    return starts, ends


class RunInputs(NamedTuple):
    """Arrays, or tensors. Words are counted over the batch, and subwords as they are packed."""

    first_subwords: Any  # of each word
    last_subwords: Any
    following: Any  # (words, the most words of a run): each word, then those after it
    run_firsts: Any  # each run's first word
    run_extras: Any  # how many more it has


class Runs:
    """Every run of up to `longest_run` words. A word's runs follow one another, from the shortest."""

    def __init__(self, word_ids: Array, mask: Array, longest_run: int) -> None:
        starts, ends = _word_edges(word_ids)
        self.word_counts, self.longest_run = starts.sum(axis=1), longest_run
        runs = np.minimum((self.word_counts[:, None] - word_ids)[starts], longest_run)
        words, first_runs = np.arange(len(runs)), runs.cumsum() - runs
        firsts = words.repeat(runs)
        following = np.minimum(words[:, None] + np.arange(runs.max(initial=1)), len(words) - 1)
        extras = np.arange(len(firsts)) - first_runs[firsts]
        self.inputs = RunInputs(starts[mask].nonzero()[0], ends[mask].nonzero()[0], following, firsts, extras)
        self.first_words: list[int] = (self.word_counts.cumsum() - self.word_counts).tolist()
        self.first_runs: list[int] = first_runs.tolist()

    def index_of(self, window: int, run: Run) -> int | None:
        """None if it is too long to have one."""
        if run.last - run.first >= self.longest_run:
            return None
        return self.first_runs[self.first_words[window] + run.first] + run.last - run.first

    def place_of(self, index: int) -> tuple[int, int, int]:
        """A run's window, and its first and last word there."""
        word = bisect_right(self.first_runs, index) - 1
        window = bisect_right(self.first_words, word) - 1
        first = word - self.first_words[window]
        return window, first, first + index - self.first_runs[word]

    def likely(self, logits: Array, *, is_open: bool) -> list[dict[Run, float]]:
        """For each window, the probabilities above the draft's floor. Shape of `logits`: (runs, labels, kinds).

        Of an open model's labels, several may fit a run, such as "city" and "place". The best one takes it.
        """
        above: Any = logits > _FLOOR_LOGIT
        if is_open:
            rows = np.flatnonzero(above.any(axis=(1, 2)))
            likely, best = above[rows], logits[rows, :, :GAP].argmax(axis=1, keepdims=True)
            likely[..., :GAP] &= np.arange(likely.shape[1])[:, None] == best
            likely[..., GAP:] &= likely[..., ENVELOPE].any(axis=0)[:, None]  # no others can be used
            above[rows] = likely
        cells, (_, labels, kinds) = above.ravel().nonzero()[0], logits.shape
        found: list[dict[Run, float]] = [{} for _ in self.first_words]
        for cell, value in zip(cells.tolist(), sigmoid(logits.take(cells)).tolist(), strict=True):
            window, first, last = self.place_of(cell // (labels * kinds))
            found[window][Run(first, last, cell // kinds % labels, cell % kinds)] = value
        return found


class StepInputs(NamedTuple):
    """Arrays, or tensors."""

    step_windows: Any  # each step's window
    last_words: Any  # the word that it follows, or -1
    word_positions: Any  # (windows, words): the position of each word's first subword


class Steps:
    """The verifier's pass over each window's entities: rows of words, with a step at the start and one after each word.

    Words that begin other words need no row. `after` has, for each window, the step that follows each beginning.
    """

    def __init__(self, word_ids: Array, entities: Sequence[Iterable[WordEntity]]) -> None:
        self.after: list[dict[Words, int]] = []
        last: list[int] = []
        lengths, windows = [], []
        for window, own in enumerate(entities):
            self.after.append({})
            after = self.after[-1]
            for words in sorted({(), *(entity.words for entity in own)}, key=lambda words: (-len(words), words)):
                if words not in after:
                    for length in range(len(words) + 1):
                        after.setdefault(words[:length], len(last) + length)
                    last += (-1, *words)
                    lengths.append(len(words) + 1)
                    windows += [window] * (len(words) + 1)
        starts, _ = _word_edges(word_ids)
        self.words = mask_of(starts.sum(axis=1))
        self.by_row, self.by_window = mask_of(np.array(lengths)), mask_of(np.bincount(windows))
        positions = np.zeros(self.words.shape, np.int64)
        positions[self.words] = starts.nonzero()[1]
        self.inputs = StepInputs(np.array(windows, np.int64), np.array(last, np.int64), positions)

    def cells(self, window: int, entity: WordEntity, num_labels: int) -> list[tuple[int, int]]:
        """The step and the column of each of an entity's outputs."""
        columns = [*(num_labels + word for word in entity.words), entity.label]
        return [(self.after[window][entity.words[:length]], column) for length, column in enumerate(columns)]

    def probabilities(self, logits: Array, entities: Sequence[Iterable[WordEntity]]) -> list[dict[WordEntity, float]]:
        """The product over each entity's steps. Shape of `logits`: (steps, labels + words)."""
        value, num_labels = sigmoid(logits).item, logits.shape[1] - self.words.shape[1]
        return [
            {each: prod(map(value, self.cells(window, each, num_labels))) for each in own}
            for window, own in enumerate(entities)
        ]
