"""The package's parts, and the one direction in which they import each other."""

import ast
from graphlib import TopologicalSorter

import pytest

from .support import ROOT

IMAGE_LIBRARIES = {"cv2", "numpy", "PIL"}
LAYERS = [
    *("errors", "puzzle", "formats", "inputs", "reading", "answers", "text", "outputs"),
    *("result", "scan", "sources", "api", "page", "cli"),
]
UPWARD_IMPORTS = {
    "formats": {"text"},
    "reading": {"text"},
    "answers": {"text"},
    "outputs": {"result"},
    "api": {"page"},
}
"""These imports still run against the order. None may be added."""
PACKAGE = ROOT / "pipeline"


def imports_of(path):
    """Yield the modules that a file imports anywhere in it, with the project's own named from the package down."""
    folder = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = folder[: len(folder) + 1 - node.level] if node.level else ()
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from (".".join([*start, name]) for name in names)


def parts_imported_by(part):
    paths = [*PACKAGE.glob(f"{part}/**/*.py"), *PACKAGE.glob(f"{part}.py")]
    assert paths, part
    return {name.split(".")[0] for path in paths for name in imports_of(path)} - {part}


@pytest.mark.parametrize("part", ["puzzle", "formats", "answers"])
def test_the_rules_import_no_image_library(part):
    assert not parts_imported_by(part) & IMAGE_LIBRARIES


def test_decoding_sees_no_pixels():
    imported = {name for path in PACKAGE.glob("reading/decoding/*.py") for name in imports_of(path)}
    assert imported and not [name for name in imported if name.startswith(("cv2", "PIL", "reading.detection"))]


def test_each_part_imports_only_those_before_it():
    assert {path.stem for path in PACKAGE.glob("[!_]*") if path.name != "py.typed"} == set(LAYERS)
    for rank, part in enumerate(LAYERS):
        assert not parts_imported_by(part) & set(LAYERS[rank + 1 :]) - UPWARD_IMPORTS.get(part, set()), part


def test_no_modules_import_each_other_in_a_cycle():
    paths = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}
    graph = {name: set(imports_of(path)) & set(paths) for name, path in paths.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(paths)


def test_the_command_line_and_the_page_call_only_the_api():
    assert parts_imported_by("page/server") & set(LAYERS) == {"api", "page"}
    assert parts_imported_by("cli") & set(LAYERS) == {"api", "page"}


def test_everything_that_a_module_offers_has_a_docstring():
    for path in PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        offered = [node for node in tree.body if not getattr(node, "name", "_").startswith("_")]
        offered += [member for node in offered if isinstance(node, ast.ClassDef) for member in node.body]
        for node in offered:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                assert ast.get_docstring(node), f"{path.name}: {node.name}"
