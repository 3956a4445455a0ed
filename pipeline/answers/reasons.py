"""Puts a hint's steps into plain words."""

from ..english import join_words
from ..puzzle.layout import Layout
from ..puzzle.techniques import Step


def explain_step(layout: Layout, step: Step) -> str:
    """Return the sentences that explain one step."""
    cells, digits, digit = join_words(map(layout.name, step.cells)), join_words(step.digits), step.digits[0]
    losers = join_words(map(layout.name, sorted({cell for cell, _ in step.removes})), "or") if step.removes else ""
    match step.technique:
        case "hidden single":
            return f"In {step.units[0]}, the only place left for {digit} is {cells}."
        case "naked single":
            return (
                f"{cells} can only be {digit}: every other digit is in its row, column or box, or has been ruled out."
            )
        case "locked candidates":
            home, crossing = step.units
            places = join_words(map(layout.name, step.cells), "or")
            return f"In {home}, {digit} must go in {places}, all in {crossing}. So {digit} cannot go in {losers}."
        case "naked pair" | "naked triple":
            return f"In {step.units[0]}, {cells} can hold only {digits}, so none of those can go in {losers}."
        case "hidden pair" | "hidden triple":
            return f"In {step.units[0]}, {digits} fit only in {cells}, so those cells can hold no other digit."
        case "X-wing" | "swordfish":
            half = len(step.units) // 2
            return (
                f"In {join_words(step.units[:half])}, {digit} fits only in {join_words(step.units[half:])} ({cells}). "
                f"That gives each of those its {digit}, so {digit} cannot go in {losers}."
            )
        case "XY-wing":
            pivot, first, second = map(layout.name, step.cells)
            one, other, shared = step.digits
            return (
                f"{pivot} is {one} or {other}. "
                f"If it is {one}, {first} is {shared}; if it is {other}, {second} is {shared}. "
                f"Either way, {shared} cannot go in {losers}."
            )
        case _:
            return f"None of the techniques that sudokulens knows applies here. To get you moving: {cells} is {digit}."
