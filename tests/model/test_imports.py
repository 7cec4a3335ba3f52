import ast
from graphlib import TopologicalSorter
from pathlib import Path

import bartner_hf.model


def siblings_imported_by(path):
    """Also inside functions and under `TYPE_CHECKING`, which hide a circle from Python but not from a reader."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            yield from [node.module] if node.module else [alias.name for alias in node.names]


def test_the_models_files_import_each_other_in_no_circle():
    files = Path(bartner_hf.model.__file__).parent.glob("*.py")
    imports = {path.stem: set(siblings_imported_by(path)) for path in files}
    assert "pointer_head" in imports["modeling_bartner"]
    TopologicalSorter(imports).prepare()  # its error names the files of a circle
