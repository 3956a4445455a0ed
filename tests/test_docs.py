"""The docs as they are followed: their examples run, their links lead somewhere, and the reference lacks no name."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import sudokulens
from sudokulens.cli.commands import cli
from sudokulens.formats.writers import FORMAT_NAMES

from .support import HALF_FINISHED, ROOT, run_cli

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "models/README.md", ROOT / "sample_images/README.md"]
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read_page(name):
    return (ROOT / name).read_text("utf-8")


def run_example(command):
    """Run a line of the docs as a shell would, and return what it prints."""
    command, _, target = command.partition(" > ")
    run = run_cli(*shlex.split(command, comments=True)[1:])
    has_mistake = command.startswith("sudokulens check") and "book" not in command
    assert run.out and run.status == int(has_mistake), (command, run.err)
    if target:
        Path(target).write_text(run.out, "utf-8")
    return run.out


def list_anchors(page):
    """Return the anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", ["README.md", "docs/manual.md", "docs/formats.md"])
def test_the_examples_run_in_order_and_print_what_is_shown(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_images", tmp_path / "sample_images")
    monkeypatch.chdir(tmp_path)
    outputs = []
    for language, code in CODE_BLOCK.findall(read_page(name)):
        if language == "sh":
            outputs += map(run_example, re.findall(r"^sudokulens (?!serve).*", code, re.MULTILINE))
        elif language == "python":
            exec(code, {})
        else:
            assert all(line in outputs[-1] for line in code.splitlines()), outputs[-1]
    assert len(outputs) >= 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_make_targets_lead_somewhere(page):
    text = page.read_text("utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in list_anchors(target)), link
    for make_target in re.findall(r"(?:^|`)make ([\w-]+)(?=`| +#| +[A-Z]+=|$)", text, re.MULTILINE):
        assert f"\n{make_target}:" in read_page("Makefile")


def test_the_reference_names_every_option_export_and_key():
    names = {*sudokulens.__all__, *FORMAT_NAMES}
    for command in cli.commands.values():
        names |= {parameter.opts[0] for parameter in command.params if isinstance(parameter, click.Option)}
    scan = sudokulens.scan(HALF_FINISHED, corrections=["r6c4=."], since=HALF_FINISHED)
    for result in (scan.solve(), scan.check(notes=True), scan.hint(walkthrough=True)):
        names |= result.to_dict().keys()
    reference = read_page("docs/reference.md") + read_page("docs/formats.md")
    quoted = " ".join(re.findall(r"`+([^`]+)`+", reference))
    assert names - set(re.findall(r"[\w-]+", quoted)) == set()
