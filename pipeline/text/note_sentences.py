"""Says in sentences what `check --notes` found."""

from ..answers.answer import Answer
from .english import count_noun, join_words


def describe_notes(answer: Answer) -> list[str]:
    """Return the findings on the pencil marks, or none if they were not asked for."""
    if not answer.notes_checked:
        return []
    where = f" in {join_words(answer.judged)}" if answer.judged else ""
    if not any(name in answer.notes for name in answer.judged or answer.notes):
        return [f"No pencil marks were found{where}."]
    if answer.wrong_note_count is None:
        cause = "the doubtful cells are confirmed" if answer.puzzle == "unique" else "the puzzle has one solution"
        return [f"Your pencil marks{where} cannot be judged until {cause}."]
    if not answer.wrong_note_count:
        return [f"Your pencil marks{where} all include the right digit."]
    places = join_words(answer.wrong_notes) if answer.wrong_notes else count_noun(answer.wrong_note_count, "cell")
    lines = [f"Your pencil marks leave out the right digit in {places}."]
    if answer.solution:
        for name in answer.wrong_notes or ():
            right = answer.solution.digits[answer.layout.cell_named(name)]
            lines.append(f"{name} should be {right}, but is marked {join_words(list(answer.notes[name]), 'or')}.")
    return lines
