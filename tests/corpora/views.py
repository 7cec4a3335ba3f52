from bartner_hf.corpora import read_documents


def shown(documents):
    """Each document's text, and its entities as "LABEL: text" with " + " between fragments."""
    return [
        (d.text, [f"{e.label}: " + " + ".join(d.text[start:end] for start, end in e.spans) for e in d.entities])
        for d in documents
    ]


def read(source, **options):
    return shown(read_documents(source, **options))
