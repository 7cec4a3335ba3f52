"""A table for people: a row for each entity. It is not read back, as it does not hold the whole text."""

from collections.abc import Iterable, Iterator

from ...files.records import Cell
from ...model.entities import Document, Row, entity_rows
from ..writing import Writing, further_keys

COLUMNS = ("id", "label", "text", "start", "end", "spans", "score", "context")
_CONTEXT_CHARACTERS = 40


def write(documents: Iterable[Document], writing: Writing) -> Iterator[Row]:
    """Each attribute, relation and further key has a column. A relation's has the text of the other entity.

    An entity is doubtful if its score is nearer to the model's threshold than to 1.
    """
    sure = (1 + writing.threshold) / 2
    for document in documents:
        text, unread = document.text, document.extra.get("unread")
        last = {"unread": "; ".join(map(str, unread))} if isinstance(unread, list) else {}
        if not document.entities:
            yield {"id": document.id} | last
        for entity, row in zip(document.entities, entity_rows(document.entities, text), strict=True):
            context = " ".join(
                text[max(0, entity.start - _CONTEXT_CHARACTERS) : entity.end + _CONTEXT_CHARACTERS].split()
            )
            cells = document.id, entity.label, entity.text_in(text), entity.start, entity.end, row["spans"]
            record = dict(zip(COLUMNS, (*cells, row.get("score"), context), strict=True))
            record["text"] = Cell(record["text"], doubtful=entity.score is not None and entity.score < sure)
            related: dict[str, list[str]] = {}
            for each in row["relations"] if entity.relations else ():
                related.setdefault(each["label"], []).append(document.entities[each["to"]].text_in(text))
            more: list[tuple[str, object]] = [*(entity.attributes or {}).items()]
            more += [(label, "; ".join(to)) for label, to in related.items()]
            more += [("link_id", entity.link.id), ("link_name", entity.link.name)] if entity.link else []
            held = (key for key in ("attributes", "link") if getattr(entity, key) is not None)
            for name, value in (*more, *further_keys(row, *held).items()):
                while name in record:
                    name = f"entity_{name}"
                record[name] = value
            yield record | last
