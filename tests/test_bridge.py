"""The site's stand-in for cv2 has all that the code which runs in a browser asks of it.

website/tests runs the stand-in itself, and compares its results and its constants with OpenCV's.
"""

import ast
from functools import cache

from .support import ROOT

PACKAGE, BRIDGE = ROOT / "pipeline", ROOT / "website" / "python" / "cv2.py"
NOT_IN_A_BROWSER = {
    "inputs/clips.py",
    "inputs/pictures.py",
    "outputs/clips.py",
    "outputs/pdf/overlays.py",
    "reading/recognition/tesseract.py",
    *(f"outputs/overlays/{name}.py" for name in ("debug", "painter", "sheet", "sprites")),
}
"""A browser decodes files and paints marks itself, and the page writes no PDF and no video."""


@cache
def list_nodes():
    """Return each node of the code that runs in a browser and uses cv2, with its file's name."""
    paths = [*PACKAGE.rglob("*.py"), *BRIDGE.parent.glob("*.py")]
    sources = {path: path.read_text("utf-8") for path in paths if not path.as_posix().endswith(tuple(NOT_IN_A_BROWSER))}
    return [(path.name, node) for path, text in sources.items() if "cv2" in text for node in ast.walk(ast.parse(text))]


def name_in_cv2(node):
    is_in_cv2 = isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "cv2"
    return node.attr if is_in_cv2 else None


def is_constant(name):
    return name.isupper() or "_" in name


def list_bridged_functions():
    tree = ast.parse(BRIDGE.read_text("utf-8"))
    return {node.name: node.args for node in tree.body if isinstance(node, ast.FunctionDef) and node.name[0] != "_"}


def fits(call, taken):
    """Tell whether a call passes every argument that a function needs, and none that it lacks."""
    names, keywords = [argument.arg for argument in taken.args], {keyword.arg for keyword in call.keywords}
    known = {*names[len(call.args) :], *(argument.arg for argument in taken.kwonlyargs)}
    needed = set(names[len(call.args) : len(names) - len(taken.defaults)])
    is_unpacked = any(isinstance(argument, ast.Starred) for argument in call.args)
    return len(call.args) <= len(names) and keywords <= known and (is_unpacked or needed <= keywords)


def test_the_bridge_has_every_function_that_reading_uses():
    used = {name for _, node in list_nodes() if (name := name_in_cv2(node)) and not is_constant(name)}
    assert not used - {*list_bridged_functions(), "dnn"}, "Add these to website/python/cv2.py."
    assert not [file for file, node in list_nodes() if isinstance(node, ast.ImportFrom) and node.module == "cv2"]


def test_the_bridge_takes_the_arguments_that_reading_passes():
    functions = list_bridged_functions()
    calls = [(file, node) for file, node in list_nodes() if isinstance(node, ast.Call)]
    bridged = [(file, call) for file, call in calls if name_in_cv2(call.func) in functions]
    assert len(bridged) > 40
    misfits = [f"{file}:{call.lineno}" for file, call in bridged if not fits(call, functions[call.func.attr])]
    assert misfits == []
