"""The package's parts, and the one direction in which they import each other."""

import ast
from graphlib import TopologicalSorter

import pytest

from sudokulens import Scan

from .support import ROOT

IMAGE_LIBRARIES = {"cv2", "numpy", "PIL"}
LAYERS = [
    *("text", "errors", "puzzle", "text.hints", "formats", "inputs", "reading", "answers", "outputs"),
    *("result", "scan", "sources", "batch", "api", "page", "cli"),
]
"""`text.hints` words the patterns that `puzzle` finds, so it stands apart from the rest of `text`."""
PACKAGE = ROOT / "pipeline"
MODULES = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}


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


def part_of(module):
    return "text.hints" if module.startswith("text.hints") else module.split(".")[0]


def parts_imported_by(part):
    paths = [path for name, path in MODULES.items() if f"{name}.".startswith(f"{part}.")]
    if part == "text":
        paths = [path for path in paths if path.parent.name != "hints"]
    assert paths, part
    return {part_of(name) for path in paths for name in imports_of(path)} - {part}


@pytest.mark.parametrize("part", ["puzzle", "formats", "answers"])
def test_the_rules_import_no_image_library(part):
    assert not parts_imported_by(part) & IMAGE_LIBRARIES


def test_decoding_sees_no_pixels():
    imported = {name for path in PACKAGE.glob("reading/decoding/*.py") for name in imports_of(path)}
    assert imported and not [name for name in imported if name.startswith(("cv2", "PIL", "reading.detection"))]


def test_each_part_imports_only_those_before_it():
    assert {path.stem for path in PACKAGE.glob("[!_]*") if path.name != "py.typed"} == set(LAYERS) - {"text.hints"}
    assert len(list(PACKAGE.glob("[!_]*.py"))) <= 5
    for rank, part in enumerate(LAYERS):
        assert not parts_imported_by(part) & set(LAYERS[rank + 1 :]), part


def test_no_modules_import_each_other_in_a_cycle():
    graph = {name: set(imports_of(path)) & set(MODULES) for name, path in MODULES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


@pytest.mark.parametrize("front_end", ["cli", "page.server"])
def test_the_command_line_and_the_server_call_only_the_api(front_end):
    assert parts_imported_by(front_end) & set(LAYERS) == {"text", "errors", "api", "page"}


def test_a_scan_has_only_its_documented_methods():
    methods = {name for name, value in vars(Scan).items() if callable(value) and not name.startswith("_")}
    assert methods == {"solve", "check", "hint", "read", "corrected"}


def test_everything_that_a_module_offers_has_a_docstring():
    for path in PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        offered = [node for node in tree.body if not getattr(node, "name", "_").startswith("_")]
        offered += [member for node in offered if isinstance(node, ast.ClassDef) for member in node.body]
        for node in offered:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                assert ast.get_docstring(node), f"{path.name}: {node.name}"
