"""Typing a puzzle in: the clues first, and then play."""

import random

from playwright.sync_api import expect

from sudokulens import Layout
from tests.support import BLANK, HALF_FINISHED, PUZZLE

NINE = "9 \N{MULTIPLICATION SIGN} 9"
FOUR = "4 \N{MULTIPLICATION SIGN} 4"
SMALL = ".2...4.1..4....3"
PEERS = Layout.of_size(4).peers


def start_typing(user, size, keys=""):
    user.click("Type it in")
    user.press(size)
    user.type(keys)


def test_a_slip_after_the_clues_is_an_entry_and_no_key_in_play_changes_a_clue(user):
    start_typing(user, FOUR, SMALL)
    assert user.stage() == "Clues"
    user.press("Start playing")
    user.page.click("#r1c2")
    user.press("3", "Erase")
    user.key("Space", "Backspace", "Delete")
    user.enter(r1c1=2)
    assert (user.stage(), user.board()) == ("Play", "+2" + SMALL[1:])

    user.page.click("#r1c1")
    user.press("Clues", "Blank")
    assert (user.stage(), user.board()) == ("Clues", "+2" + SMALL[1:])


def test_undo_takes_back_one_key_and_shows_the_clues_before_it_changes_one(user):
    start_typing(user, FOUR, "12  ")
    user.press("Undo")
    assert (user.board()[:4], user.cursor()) == ("12..", "r1c4")
    user.press("Redo", "Start playing")
    user.enter(r4c4=3)
    user.press("Undo", "Undo")
    assert (user.stage(), user.board()) == ("Clues", "12" + "." * 14)
    user.press("Redo", "Redo")
    assert (user.stage(), user.board()) == ("Play", "12" + "." * 13 + "+3")

    # A key that is held down repeats, and stops at the last move.
    for key in ("Control", *"zzzzzz"):
        user.page.keyboard.down(key)
    for key in ("z", "Control"):
        user.page.keyboard.up(key)
    assert (user.stage(), user.board()) == ("Play", "12" + "." * 14)


def test_space_is_a_blank_whatever_was_clicked_and_never_erases_the_last_clue(user):
    start_typing(user, FOUR)
    user.press("1", "2", "3", "Undo")
    user.type(" 4" + " " * 11 + "3 ")
    assert user.board() == "12.4" + "." * 11 + "3"
    user.page.reload()
    user.wait()
    user.type(" ")
    user.reads("That was the last cell")
    assert user.board() == "12.4" + "." * 11 + "3"
    user.key("Backspace")
    assert user.board() == "12.4" + "." * 12


def test_a_repeated_digit_arrives_and_the_cursor_stays_through_esc_and_a_reload(user):
    start_typing(user, NINE)
    assert any("Type the clues" in words for words in user.heard())
    user.page.dblclick("#keypad button:nth-child(5)")
    user.type("  ")
    user.key("Escape")
    user.page.reload()
    user.wait()
    assert (user.stage(), user.cursor(), user.board()) == ("Clues", "r1c5", "55" + BLANK[2:])


def test_the_whole_grid_is_cleared_in_one_step_and_the_puzzle_can_be_renamed(user):
    user.start(PUZZLE)
    user.enter(r1c1=8)
    user.press("More", "Clear the whole grid")
    assert (user.stage(), user.cursor(), user.board()) == ("Clues", "r1c1", BLANK)
    user.press("Undo", "More", "Rename")
    user.page.keyboard.insert_text("<b>Sunday</b>")
    user.key("Enter")
    user.page.reload()
    user.wait()
    expect(user.page.locator("#name")).to_have_text("<b>Sunday</b>")
    assert user.board() == "+8" + PUZZLE[1:]


def test_on_a_photo_the_switch_stays_as_it_was_put_and_a_digit_keeps_its_kind(user):
    user.open(HALF_FINISHED)
    assert [user.hears_of(cell) for cell in ("r1c1", "r1c3")] == ["r1c1, 7, clue", "r1c3, 9, yours"]
    user.press("Fix reading", "Clue")
    user.enter(r1c3=6, r1c2=8)
    user.page.click("#r1c4")
    user.press("Mine")
    user.enter(r1c1=7, r1c4=4)
    assert user.board().startswith("78+6+4")

    # What is played on the page must not pass for a misreading of the paper.
    labels = user.page.locator("#drawing text").all_text_contents()
    user.press("Done")
    user.enter(r1c3=9)
    user.press("Fill in candidates", "Fix reading")
    user.reads("r1c3 is taken as your 6.")
    assert user.page.locator("#drawing text").all_text_contents() == labels


def test_undo_leaves_fix_reading_before_it_takes_back_a_move_that_is_not_shown_there(user):
    user.open(HALF_FINISHED)
    before = user.board()
    user.enter(r1c2=8)
    played = user.board()
    user.press("Fix reading")
    user.enter(r1c3=6)
    user.press("Undo", "Undo")
    user.reads("cells to go")
    assert user.board() == played
    user.press("Undo")
    assert user.board() == before


def test_fix_reading_shows_no_ring_round_a_move_that_it_leaves_out(user):
    user.open(HALF_FINISHED)
    user.enter(r1c2=7)
    user.press("Check")
    rings = user.marked("wrong")
    assert "r1c2" in rings
    user.press("Fix reading")
    assert user.marked("wrong") == [cell for cell in rings if cell != "r1c2"]


def test_correcting_the_pencil_marks_on_the_paper_keeps_the_digit_that_was_played_there(user):
    user.open(HALF_FINISHED)
    user.enter(r1c2=8)
    user.press("Fix reading", "Notes", "1", "Done")
    assert user.hears_of("r1c2") == "r1c2, 8, yours"


class Model:
    """What a user expects of a 4x4 grid. A cell is "." or a digit, with a plus before it if it is theirs."""

    def __init__(self):
        self.cells, self.cursor, self.stage = ["."] * 16, 0, "Clues"
        self.notes = [""] * 16
        self.is_past_end = False
        self.undoable, self.redoable, self.fills = [], [], []

    def pick(self, cell):
        self.cursor, self.is_past_end = cell, False

    def set_stage(self, stage):
        self.stage, self.is_past_end = stage, False

    def type(self, mark):
        before, old = self._copy(), self.cells[self.cursor]
        if self.stage == "Clues" and not self.is_past_end:
            if mark != "." or old.isdigit():
                self._write(mark)
            self._record(before, self.cursor)
            self._advance()
        elif self.stage == "Play" and not old.isdigit() and old.lstrip("+") + self.notes[self.cursor] != mark:
            self._write(mark if mark == "." else f"+{mark}")
            self._record(before, self.cursor)

    def fill(self):
        before = self._copy()
        if self.stage == "Clues":
            self.set_stage("Play")
        for cell, content in enumerate(self.cells):
            taken = "".join(self.cells[peer] for peer in PEERS[cell])
            self.notes[cell] = "".join(digit for digit in "1234" if content == "." and digit not in taken)
        if changed := [cell for cell in range(16) if self.notes[cell] != before[1][cell]]:
            self._record(before, changed[0])
            self.fills.append(self.undoable[-1])

    def travel(self, is_undo):
        source, target = (self.undoable, self.redoable) if is_undo else (self.redoable, self.undoable)
        if not source:
            return
        stage, cell, old, new = source[-1]
        if stage != self.stage:
            self.set_stage(stage)
            return
        target.append(source.pop())
        self.cells, self.notes = map(list, old if is_undo else new)
        self.pick(cell)
        if stage == "Clues" and not is_undo:
            self._advance()

    def reload(self):
        has_typed_last = bool(self.undoable) and self.undoable[-1][:2] == ("Clues", 15)
        self.is_past_end = self.cursor == 15 and has_typed_last

    def _write(self, content):
        old, new = self.cells[self.cursor][-1], content[-1]
        self.cells[self.cursor], self.notes[self.cursor] = content, ""
        for peer in PEERS[self.cursor] if new != old else ():
            self.notes[peer] = "".join(sorted({*self.notes[peer], *self._regain(peer, old)} - {new}))

    def _regain(self, peer, old):
        """A digit that goes gives back the marks that it rubbed out or kept from Fill in, unless another bars them."""
        if old == "." or self.cells[peer] != "." or any(old in self.cells[other] for other in PEERS[peer]):
            return ""
        _, notes = next(before for _, _, before, _ in reversed(self.undoable) if before[0][self.cursor][-1] != old)
        is_filled = False
        for act in self.undoable:
            before, after = ((cells[peer], notes[peer]) for cells, notes in act[2:])
            is_emptied = act[1] == peer and before != after == (".", "")
            is_filled = (is_filled or act in self.fills) and not is_emptied
        return old if is_filled or old in notes[peer] else ""

    def _copy(self):
        return tuple(self.cells), tuple(self.notes)

    def _record(self, before, cell):
        self.undoable.append((self.stage, cell, before, self._copy()))
        self.redoable.clear()

    def _advance(self):
        self.cursor, self.is_past_end = min(self.cursor + 1, 15), self.cursor == 15


def test_a_random_walk_never_loses_a_digit_or_changes_a_clue_unasked(user):
    page, model, chance = user.page, Model(), random.Random(1)
    start_typing(user, FOUR)
    names = [label[0] for label in user.labels()]
    counts = {"pick": 18, "key": 32, "tap": 12, "undo": 26, "redo": 13, "stage": 9, "escape": 3, "reload": 4}
    counts |= {"fill": 6, "hint": 3, "back": 2, "draft": 2}
    walk = chance.sample(list(counts), counts=counts.values(), k=sum(counts.values()))
    # Replies are not waited for, so that acts also fall between a question and its answer.
    for step, act in enumerate(walk):
        mark, cell = chance.choice("1234."), chance.choice([*range(16), 14, 15])
        if act == "pick":
            page.click(f"#{names[cell]}")
            model.pick(cell)
        elif act == "key":
            page.keyboard.press(mark)
            model.type(mark)
        elif act == "tap":
            page.click("#erase" if mark == "." else f"#keypad button:nth-child({mark})")
            model.type(mark)
        elif act in ("undo", "redo"):
            page.keyboard.press("Control+z" if act == "undo" else "Control+y")
            model.travel(act == "undo")
        elif act == "stage":
            model.set_stage("Play" if model.stage == "Clues" else "Clues")
            page.click(f"#stage-{model.stage.lower()}")
        elif act == "escape":
            page.keyboard.press("Escape")
        elif act == "fill":
            page.keyboard.press("a")
            model.fill()
        elif act == "hint":
            page.keyboard.press("h")
            user.wait()
            if model.stage == "Clues":
                model.set_stage("Play")
        elif act == "back":
            page.click("#more")
            page.go_back()
            expect(page.locator("#menu")).to_be_hidden()
        elif act == "draft":
            # Digits that are typed into a draft are sums, and go with it.
            for selector in ("#more", "#menu-rules", "#rules [value=killer]", "#rules .primary", f"#{names[cell]}"):
                page.click(selector)
            page.keyboard.type("3")
            for name in ("Cancel", "Discard"):
                user.click(name)
            model.pick(cell)
        else:
            page.reload()
            user.wait()
            model.reload()
        expected = "".join(model.cells), names[model.cursor], model.stage
        assert (user.board(), user.cursor(), user.stage()) == expected, walk[: step + 1]
        assert user.notes() == {name: marks for name, marks in zip(names, model.notes, strict=True) if marks}


def test_a_changed_clue_that_spoils_a_typed_puzzle_is_named(user):
    start_typing(user, NINE, PUZZLE.replace(".", " "))
    user.press("Start playing", "Edit clues")
    user.enter(r1c3=4)
    assert "before you changed r1c3." in user.message.inner_text()
    user.press("Start playing")
    user.page.reload()
    user.wait()
    user.press("Check")
    assert user.message.inner_text().count("before you changed r1c3.") == 1
    user.press("Edit clues")
    user.enter(r1c3=5)
    assert "before you changed" not in user.message.inner_text()


def test_a_changed_clue_that_spoils_a_pasted_puzzle_is_named(user):
    user.start(PUZZLE)
    user.press("Edit clues")
    user.enter(r1c1=2)
    assert "before you changed r1c1." in user.message.inner_text()
    user.press("Start playing", "Check")
    assert user.message.inner_text().count("r1c1") == 1
    user.press("Edit clues")
    user.enter(r1c1=8)
    assert "before you changed" not in user.message.inner_text()
