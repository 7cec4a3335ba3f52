"""What made-up texts are made of: a corpus's own entities, and words of it that are no entities."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from ...model.entities import Entity
from ...model.spelling import ADDRESS
from .pieces import Mention, Piece

_LONGEST = 6  # words of an entity
_RUNNING_TEXT = 6  # the fewest words outside a sentence's entities
# The share of a label's two-word entities whose last word is one too, from which on they are taken for people's names.
_SHORTENED = 0.2
_NUMBER = re.compile(r"\d\d")


class Stock:
    """What a corpus has to offer.

    Attributes:
        entities: For each label, those that have no other label anywhere, each with the entities inside it.
        names: Entities of a label that are used as names are: whole, or by one word of the two.
        fillers: One or two words that are seldom part of an entity.
        cues: Words that announce an entity, as "city" does in "the city of Oslo", each as often as it does.
        may_add_addresses, may_add_numbers: Whether the corpus leaves such things unlabelled.
    """

    def __init__(self, sentences: Sequence[Piece]) -> None:
        labels_of: dict[str, set[str]] = defaultdict(set)
        seen: Counter[str] = Counter()
        labelled: dict[str, Counter[str]] = defaultdict(Counter)
        texts = []
        for sentence in sentences:
            seen.update(map(str.casefold, sentence.words))
            for words, entity, _ in sentence.entities:
                texts.append(text := " ".join(sentence.words[word] for word in words))
                labels_of[text.casefold()].add(entity.label)
                for word in words:
                    labelled[sentence.words[word].casefold()][entity.label] += 1
        self.may_add_addresses = sum(bool(ADDRESS.search(text)) for text in texts) <= len(texts) / 500
        self.may_add_numbers = sum(bool(_NUMBER.search(text)) for text in texts) <= len(texts) / 50

        # In a corpus's tables, such as sports results, a name often has a label that it would have nowhere else.
        prose = [each for each in sentences if len(list(_plain_words(each))) >= _RUNNING_TEXT] or sentences
        distinct: dict[str, dict[str, Piece]] = defaultdict(dict)
        for label, piece in (each for sentence in prose for each in _outermost(sentence)):
            if labels_of[text := " ".join(piece.words).casefold()] == {label}:
                distinct[label].setdefault(text, piece)
        self.entities = {label: list(own.values()) for label, own in sorted(distinct.items())}

        self.names: list[Piece] = []
        for label, own in self.entities.items():
            pairs = [each for each in own if len(each.words) == 2 and all(map(str.istitle, each.words))]
            if sum(label in labels_of[each.words[1].casefold()] for each in pairs) > _SHORTENED * len(own):
                firsts = (each.words[0] for each in pairs if len(each.words[0]) > 2 and each.words[0].isalpha())
                alone = [word for word in firsts if labelled[word.casefold()][label] == seen[word.casefold()]]
                whole = (Mention((0,), Entity(label, ())),)
                self.names += (Piece((word,), ("",), whole) for word in dict.fromkeys(alone))
                self.names += pairs

        def is_filler(word: str) -> bool:
            return word == word.lower() and labelled[word.casefold()].total() * 5 <= seen[word.casefold()]

        fillers: Counter[str] = Counter()
        for sentence in sentences:
            usable = {word for word in _plain_words(sentence) if is_filler(sentence.words[word])}
            for word in sorted(usable):
                if len(sentence.words[word]) > 3:
                    fillers[sentence.words[word]] += 1
                if word + 1 in usable and (
                    not sentence.gaps[word + 1] or min(map(len, sentence.words[word : word + 2])) > 3
                ):
                    fillers[sentence.words[word] + " " * bool(sentence.gaps[word + 1]) + sentence.words[word + 1]] += 1
        self.fillers = [text for text, count in fillers.items() if count > 1] or list(fillers)
        self.cues = _cues(sentences)

    def column(self, random: Random) -> list[Piece]:
        """Entities of one kind."""
        if self.names and random.random() < 0.25:
            return self.names
        kinds = list(self.entities.values())
        return random.choices(kinds, [len(each) ** 0.5 for each in kinds])[0]


def _plain_words(sentence: Piece) -> Iterator[int]:
    taken = {word for each in sentence.entities for word in each.words}
    return (word for word, text in enumerate(sentence.words) if word not in taken and text.isalpha())


def _cues(sentences: Sequence[Piece]) -> list[str]:
    """Case counts here, so that Mexico City does not rule out "city"."""
    seen = Counter(word for sentence in sentences for word in sentence.words)
    plain = Counter(sentence.words[word] for sentence in sentences for word in _plain_words(sentence))
    before = (s.words[max(0, each.words[0] - 2) : each.words[0]] for s in sentences for each in s.entities)
    return [
        word for own in before for word in own if len(word) > 3 and word.islower() and plain[word] * 5 >= seen[word] * 4
    ]


def _outermost(sentence: Piece) -> Iterator[tuple[str, Piece]]:
    """Each short, contiguous entity that holds all the others that it touches."""
    uses = Counter(word for each in sentence.entities for word in each.words)
    for entity in sentence.entities:
        if not entity.is_discontinuous and len(entity.words) <= _LONGEST:
            piece = sentence.part(entity.words[0], entity.words[-1] + 1)
            if sum(len(each.words) for each in piece.entities) == sum(uses[word] for word in entity.words):
                gaps, entities = (" " * bool(gap) for gap in piece.gaps), map(Mention.out_of_context, piece.entities)
                yield entity.entity.label, Piece(piece.words, tuple(gaps), tuple(entities))
