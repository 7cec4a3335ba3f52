import json

import pytest


@pytest.fixture
def save(tmp_path):
    """Writes text as it is, bytes, or a list of records as JSON Lines, and returns the path."""

    def write(content, name="my.txt"):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
