"""Messages are data, and each is worded in one place."""

import ast
import pickle
import re
from importlib import import_module
from string import Formatter

import pytest

import sudokulens
from sudokulens.page import shared
from sudokulens.text.message import Phrase, Remedy, Template, join_sentences

from ..support import PUZZLE, ROOT

SOURCES = {
    path: ast.parse(path.read_text("utf-8"))
    for path in [*(ROOT / "pipeline").rglob("*.py"), *(ROOT / "website" / "python").glob("*.py")]
    if "text" not in path.relative_to(ROOT).parts
}
CATALOGUES = {path.stem: import_module(f"sudokulens.text.{path.stem}") for path in ROOT.glob("pipeline/text/[!_]*.py")}
TEMPLATES = {
    (module, name): value
    for module, catalogue in CATALOGUES.items()
    for name, value in vars(catalogue).items()
    if isinstance(value, Template) and module != "message"
}
FOR_PROGRAMMERS = {"ValueError", "TypeError", "IndexError", "AttributeError", "NotImplementedError"}


def facts_of(template):
    texts = [template.text, *filter(None, (template.remedy or ())[1:])]
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name} - {"remedy", "choice"}


def find_uses(tree):
    """Yield the key of each template that a module names, and the call if it is called there."""
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    names = [each for node in imports if (node.module or "").split(".")[-1] == "text" for each in node.names]
    modules = {each.asname or each.name: each.name for each in names}
    calls = {node.func: node for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules and node.attr.isupper():
            yield (modules[node.value.id], node.attr), calls.get(node)


def find_sentences(node):
    """Yield the strings that end like a sentence, apart from docstrings, logs, help and a programmer's errors."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and ((name := ast.unparse(node.func)) in FOR_PROGRAMMERS or "_logger" in name):
        return
    if isinstance(node, ast.keyword) and node.arg in ("help", "short_help"):
        return
    if isinstance(node, ast.Constant) and re.search(r"[a-z] [a-z]+[.?]\Z", str(node.value)):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from find_sentences(child)


def test_every_template_is_used_and_is_given_exactly_its_facts():
    used = set()
    for path, tree in SOURCES.items():
        for key, call in find_uses(tree):
            used.add(key)
            if call:
                assert {keyword.arg for keyword in call.keywords} == facts_of(TEMPLATES[key]), (path.name, key)
    assert used == set(TEMPLATES)


def test_sentences_are_worded_only_in_text():
    strays = {path.name: found for path, tree in SOURCES.items() if (found := list(find_sentences(tree)))}
    assert not strays


def test_only_the_command_line_names_an_option():
    for (module, name), template in TEMPLATES.items():
        if module != "runs":
            remedy = template.remedy or Remedy("", "", "")
            assert not re.search(r"--[a-z]| -o |grid above[^ ]", f"{template.text} {remedy.plain} {remedy.page}"), name


def test_a_remedy_is_worded_for_each_voice_even_within_another_message():
    inner = Template("{cell} is odd: {remedy}.", Remedy("correct", "mend it", "use --set {cell}=.", "tap it"))
    message = pickle.loads(pickle.dumps(Template("Page {page}. {reason}")(page=2, reason=inner(cell="r1c2"))))
    assert (message, message.action) == ("Page 2. r1c2 is odd: mend it.", "correct")
    assert message.word("terminal").endswith("use --set r1c2=..") and message.word("page").endswith("tap it.")


def test_the_options_that_choose_a_puzzle_go_before_the_advised_one_and_leave_a_users_text_alone():
    inner = Template("{text} is odd: {remedy}.", Remedy("correct", "mend it", "use {choice}--set r1c1=."))
    message = Template("Page 2. {reason}")(reason=inner(text="--set x")).add_choice(["--page 2", "--grid 1"])
    assert message.word("terminal") == "Page 2. --set x is odd: use --page 2 --grid 1 --set r1c1=.."
    assert message == "Page 2. --set x is odd: mend it."


def test_a_message_carries_the_cells_that_it_names_and_a_users_text_names_none():
    row = Phrase("row 1", units=("row 1",))
    message = Template("{group:capital}, {cells:or}: {text}.")(group=row, cells=["r1c1", "r1c2"], text="r9c9 {x}")
    assert message == "Row 1, r1c1 or r1c2: r9c9 {x}."
    named = [phrase for phrase in message.list_phrases("page") if phrase.cells or phrase.units]
    assert named == [row._replace(text="Row 1"), Phrase("r1c1", ("r1c1",)), Phrase("r1c2", ("r1c2",))]


@pytest.mark.parametrize(("count", "words"), [(1, "1 cell is left; go on."), (2, "2 cells are left; go on.")])
def test_words_agree_with_a_count(count, words):
    assert join_sentences(Template("{count:#cell} {count:is|are} left.")(count=count), Template("Go on.")()) == words


def test_a_record_holds_plain_strings():
    text = f"{PUZZLE}\nhttps://sudokupad.app/abc123"
    (warning,) = sudokulens.read(text.encode()).to_dict()["warnings"]
    assert type(warning) is str


def test_the_pages_copy_of_the_colours_and_the_spellings_is_up_to_date():
    assert shared.SCRIPT.read_text("utf-8") == shared.write_script()
