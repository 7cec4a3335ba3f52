"""An averaged multi-class perceptron that tags a sentence from left to right."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from ..evaluation.sentences import sentences_of
from ..model.entities import Document, Entity
from .projection import Tag, flat_projection, read_tags
from .word_features import sentence_features

EPOCHS = 10


class Perceptron:
    """Trains as it is built.

    The weights have a column a tag. Their first rows are for the previous tag; then come one for the start of the
    sentence, one that stays zero for unseen features, and one for each feature seen in training.
    """

    def __init__(
        self, sentences: Sequence[tuple[Sequence[str], Sequence[Tag]]], *, epochs: int = EPOCHS, seed: int = 0
    ) -> None:
        self._tags = sorted({tag for _, tags in sentences for tag in tags})
        self._start, self._unseen = len(self._tags), len(self._tags) + 1
        rows: dict[str, int] = defaultdict(count(self._unseen + 1).__next__)
        columns = {tag: column for column, tag in enumerate(self._tags)}
        examples = [
            (
                np.array([[rows[feature] for feature in features] for features in sentence_features(words)]),
                np.array([columns[tag] for tag in tags]),
            )
            for words, tags in sentences
        ]
        self._rows = dict(rows)
        self._weights = np.zeros((self._unseen + 1 + len(rows), len(columns)), np.float32)
        self._train(examples, epochs, random.Random(seed))

    def tag(self, words: Sequence[str]) -> list[Tag]:
        rows = [[self._rows.get(feature, self._unseen) for feature in each] for each in sentence_features(words)]
        return [self._tags[column] for column in self._predict(np.array(rows))]

    def _predict(self, rows: np.ndarray) -> list[int]:
        path = [self._start]
        for scores in self._weights[rows].sum(axis=1):
            path.append((scores + self._weights[path[-1]]).argmax())
        return path[1:]

    def _train(self, examples: list[tuple[np.ndarray, np.ndarray]], epochs: int, shuffler: random.Random) -> None:
        # Each update times the step it came at. From this the mean of all steps' weights follows, without summing them.
        lateness = np.zeros_like(self._weights)
        step = 0
        for _ in range(epochs):
            shuffler.shuffle(examples)
            for rows, gold in examples:
                path = np.array([self._start, *self._predict(rows)])
                if (wrong := path[1:] != gold).any():
                    active = np.column_stack([rows, path[:-1]])[wrong]
                    for columns, change in ((gold, 1), (path[1:], -1)):
                        np.add.at(self._weights, (active, columns[wrong, None]), change)
                        np.add.at(lateness, (active, columns[wrong, None]), change * step)
                step += 1
        self._weights -= lateness / step


class PerceptronTagger:
    """The perceptron on documents, trained on their flat projection."""

    def __init__(
        self, train: Sequence[Document], *, newline_ends_sentence: bool = False, epochs: int = EPOCHS, seed: int = 0
    ) -> None:
        self._by_line = newline_ends_sentence
        sentences = []
        for document in train:
            flat = flat_projection(document, newline_ends_sentence=self._by_line)
            words = [document.text[start:end] for start, end in flat.words]
            sentences += [(words[first:stop], flat.tags[first:stop]) for first, stop in flat.sentences]
        self._perceptron = Perceptron(sentences, epochs=epochs, seed=seed)

    def tag(self, documents: Sequence[Document]) -> list[Document]:
        """The documents with the perceptron's entities in place of their own."""
        tagged = []
        for document in documents:
            (words, sentences), entities = sentences_of(document, self._by_line), []
            for sentence in sentences:
                spans = words[slice(*sentence)]
                found = read_tags(self._perceptron.tag([document.text[start:end] for start, end in spans]))
                entities += [Entity(label, ((spans[first][0], spans[stop - 1][1]),)) for label, first, stop in found]
            tagged.append(replace(document, entities=tuple(entities)))
        return tagged
