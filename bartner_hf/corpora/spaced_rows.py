"""Where spaces divide the columns, a row has too many cells if its word or its label holds a space."""

from .cells import is_labelled_tag
from .column_layout import Layout
from .reading import ReadState
from .tagging import NOTATIONS, parse_tag


def regroup(cells: list[str], layout: Layout, reading: ReadState) -> list[str]:
    """The cells of a long row in their columns. They stay as they are if the rest are more tags, or if nothing fits."""
    if not all(scheme in NOTATIONS for scheme in layout.schemes.values()):
        return cells
    if len(labelled := _join_labels(cells, layout)) == layout.width:
        reading.note("rows with too many cells, read as having a space in the label")
        return labelled
    stop = layout.word + len(cells) - layout.width + 1
    word = cells[layout.word : stop]
    joined = [*cells[: layout.word], " ".join(word), *cells[stop:]]
    is_row = all(
        column < len(joined) and parse_tag(joined[column], scheme) for column, scheme in layout.schemes.items()
    )
    is_row = is_row and not cells[0].startswith("#") and not any(map(is_labelled_tag, word[1:]))
    if is_row and _fit(joined, layout) > _fit(cells, layout):
        reading.note("rows with too many cells, read as having a space in the word")
        return joined
    is_odd = cells[layout.width - 1] == "O" and is_labelled_tag(cells[layout.width])
    reading.note("rows with a further tag after O, read as nested, though the O may be part of the word", is_odd)
    return cells


def _join_labels(cells: list[str], layout: Layout) -> list[str]:
    """Only if tags end the row. Otherwise what follows a tag may be the next column."""
    first = min(layout.schemes)
    if len(layout.schemes) < layout.width - first or cells[0] == "#":
        return cells
    groups = [[cell] for cell in cells[: first + 1]]
    for cell in cells[first + 1 :]:
        if is_labelled_tag(groups[-1][0]) and cell != "O" and not is_labelled_tag(cell):
            groups[-1].append(cell)
        else:
            groups.append([cell])
    return [" ".join(group) for group in groups]


def _fit(cells: list[str], layout: Layout) -> int:
    """How many cells, the word apart, are like those that other rows have in their column."""
    return sum(
        cell in column or (index in layout.schemes and is_labelled_tag(cell))
        for index, (cell, column) in enumerate(zip(cells, layout.columns, strict=False))
        if index != layout.word
    )
