import warnings

from bartner_hf import BartNerWarning
from bartner_hf.corpora import read_documents


def shown(documents):
    """Each document's text, and its entities as "LABEL: text" with " + " between fragments."""
    return [
        (d.text, [f"{e.label}: " + " + ".join(d.text[start:end] for start, end in e.spans) for e in d.entities])
        for d in documents
    ]


def read(source, **options):
    return shown(read_documents(source, **options))


def read_with_notices(source, **options):
    """As `read`, and all the warnings as one text."""
    with warnings.catch_warnings(record=True, action="always", category=BartNerWarning) as notices:
        return read(source, **options), "\n".join(str(notice.message) for notice in notices)
