"""Files that are posted as a form, and the documents in them."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from fastapi import HTTPException, Request
from starlette.datastructures import UploadFile
from starlette.types import Message

from ...files.documents import kind_of, read_contents
from ...files.file import File
from ...limits import ServerLimits
from ...model.entities import Document
from ...model.errors import BartNerError
from .service import Service

_USAGE = """send a form, as in: curl -F file=@letter.pdf -F 'parameters={"labels": ["person"]}'"""


def is_form(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


async def read_form(service: Service, request: Request) -> tuple[list[tuple[str, bytes]], str | bytes]:
    """The name and the bytes of each `file`, and the JSON of `parameters`."""
    body = bytes(await service.read(request, is_upload=True))

    async def whole() -> Message:
        return {"type": "http.request", "body": body}

    if not is_form(request):
        raise BartNerError(_USAGE)
    most = {"max_files": service.limits.max_texts, "max_part_size": service.limits.max_body_bytes}
    async with Request(request.scope, whole).form(**most) as form:
        uploads = [each for each in form.getlist("file") if isinstance(each, UploadFile)]
        given = form.getlist("parameters")
        if not uploads or len(given) > 1 or len(uploads) + len(given) < len(form.multi_items()):
            raise BartNerError(_USAGE)
        files = [(PurePosixPath(each.filename or "").name[-200:] or "file", await each.read()) for each in uploads]
        parameters = given[0] if given else "{}"
        return files, parameters if isinstance(parameters, str) else await parameters.read(most["max_part_size"])


def documents_in(files: Sequence[tuple[str, bytes]], limits: ServerLimits) -> list[Document]:
    """One that cannot be read has no text, and its `error`. If none can be read, that is raised."""
    documents, characters = list[Document](), 0
    for document in (each for name, data in files for each in _read(File(name, data), limits.max_body_bytes)):
        documents.append(document)
        if (characters := characters + len(document.text)) > limits.max_upload_bytes or documents[limits.max_texts :]:
            most = f"{limits.max_texts:,} documents or {limits.max_upload_bytes:,} characters"
            raise HTTPException(413, f"the files have more than {most}, which is the limit")
    if all("error" in document.extra for document in documents):
        raise BartNerError(documents[0].extra["error"])
    return documents


def _read(file: File, most: int) -> Iterator[Document]:
    try:
        with file.open_bytes() as stream:
            kind = kind_of(file.name, stream.read(8192))
        if kind is None:
            file.head("utf-8")  # refuses what is no text
            yield Document(file.name, file.text("utf-8", most, f"the text is over the limit of {most:,} characters"))
        for place, content in read_contents(file, kind, most) if kind else ():
            id = f"{file.name}#{place.record}" if place.record else file.name
            is_fault = isinstance(content, BartNerError)
            yield Document(id, "", extra={"error": f"{place}: {content}"}) if is_fault else content.document(id)
    except BartNerError as error:
        yield Document(file.name, "", extra={"error": str(error)})
