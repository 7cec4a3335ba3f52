"""Short ways to write documents for the scorer's tests."""

from bartner_hf.model.entities import Document, Entity, join_words, spans_of_words


def sentence(id, *entities, length=8, document=None):
    """A record split into words. Each entity is (label, word indices) or (label, word indices, score)."""
    text, words = join_words(f"w{index}" for index in range(length))
    built = tuple(Entity(label, spans_of_words(words, indices), *score) for label, indices, *score in entities)
    return Document(id, text, built, words, document)


def counts(row):
    return row["right"], row["spurious"], row["missed"]
