"""The copy: which shape it has, what its files are called, and which writer each gets."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, count, groupby
from pathlib import Path, PurePosixPath
from typing import Any
from warnings import warn

from ...files.endings import FORMAT_OF_ENDING, ending, text_ending
from ...files.file import File
from ...files.guard import Name, is_stream
from ...files.json_records import plain
from ...files.parquet import parquet_schema, read_parquet
from ...files.records import write_records
from ...files.writing import atomic_file
from ...inference.inputs import Input
from ...inference.outputs import Output
from ...model.entities import Row
from ...model.errors import BartNerError, BartNerWarning
from ...steps.redaction.records import FILE_NAME


def copied_output(source: Input, path: str, *, overwrite: bool) -> Output:
    is_many, said = len(source.files) > 1 or source.location.is_dir(), FORMAT_OF_ENDING.get(ending(path))
    shape = "jsonl" if said == "jsonl" or (is_many and is_stream(path)) else "folder" if is_many else "file"
    own = (FORMAT_OF_ENDING.get(ending(source.name)), *map(source.format_of, source.files if said else ()))
    if shape == "file" and not said:
        text_ending(path)
    elif shape == "file" and said not in own:
        raise BartNerError(f"{path}: a copy has its input's format, or else JSON Lines; give it another ending")
    output = Output(
        path, f"redacted {shape}", partial(_write, source, shape), lambda task: task.row | task.document.extra
    )
    output.folder, output.claims, output.sweeps = shape == "folder", list(map(str, source.files)), True
    output.overwrite, output.summary = overwrite, "copied"
    return output


def _write(source: Input, shape: str, rows: Iterator[Row], target: Name) -> None:
    if shape == "jsonl":
        write_records((row["record"] for row in rows if row["record"] is not None), target, "jsonl")
        return
    names, taken = list(source.files), set[Path]()
    for number, group in groupby(rows, key=lambda row: row["file"]):
        whole, path = chain([first := next(group)], group), target  # noqa: B031
        own, format = (row for row in whole if row["record"] is not None), first["format"]
        if shape == "folder":
            taken.add(path := _free_path(Path(target), names[number], first[FILE_NAME], taken))
        if format == "parquet":
            _write_parquet(own, path, source.files[names[number]])
        elif format in ("text", "lines"):
            with atomic_file(path) as stream:
                written = 0
                for row in own:  # a rejected line is left blank, so that the others keep their numbers
                    stream.write(
                        "\n" * (row["line"] - written - 1) + row["record"]["text"] + "\n" * (format == "lines")
                    )
                    written = row["line"]
        else:
            style = {key: first[key] for key in ("delimiter", "bom") if key in first}
            write_records((row["record"] for row in own), path, format, **style)


def _free_path(folder: Path, old: PurePosixPath, parts: list[str], taken: set[Path]) -> Path:
    stem = Path(*("_" if part == ".." else part for part in parts))  # an archive's names may lead out of the folder
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{old.suffix}" for number in count(1))
    if (path := next(each for each in paths if each not in taken)) != folder / old:
        warn(f"a file's name held personal data, and is now {path.relative_to(folder)}", BartNerWarning, stacklevel=2)
    return path


def _write_parquet(rows: Iterator[Row], path: Name, original: File) -> None:
    """With the types of the original, and none of its metadata."""
    import pyarrow as pa

    originals, schema = read_parquet(original), pa.schema((each.name, each.type) for each in parquet_schema(original))
    pairs = ((next(old for place, old in originals if place.line == row["line"]), row["record"]) for row in rows)
    write_records((_typed(*pair) for pair in pairs), path, "parquet", schema=schema)


def _typed(old: Any, new: Any) -> Any:
    """JSON has no dates, so those come from the original. Bytes, and a number that is personal, become null."""
    if isinstance(old, dict):
        return {key: _typed(value, new[key]) for key, value in old.items()}
    if isinstance(old, list | tuple):
        return type(old)(map(_typed, old, new)) if len(old) == len(new) else []
    return new if isinstance(old, str) else old if str(plain(old)) == str(new) and not isinstance(old, bytes) else None
