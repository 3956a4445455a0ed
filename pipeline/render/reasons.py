"""A hint's steps in plain words."""

from collections.abc import Iterable

from ..rules.techniques import Step
from ..rules.units import name_of


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} {joiner} {last}" if first else last


def reason_for(step: Step) -> str:
    cells, digits, digit = listed(map(name_of, step.cells)), listed(step.digits), step.digits[0]
    losers = listed(map(name_of, sorted({cell for cell, _ in step.removes})), "or") if step.removes else ""
    match step.technique:
        case "hidden single":
            return f"In {step.units[0]}, the only place left for {digit} is {cells}."
        case "naked single":
            return (
                f"{cells} can only be {digit}: every other digit is in its row, column or box, or has been ruled out."
            )
        case "locked candidates":
            home, crossing = step.units
            places = listed(map(name_of, step.cells), "or")
            return f"In {home}, {digit} must go in {places}, all in {crossing}. So {digit} cannot go in {losers}."
        case "naked pair" | "naked triple":
            return f"In {step.units[0]}, {cells} can hold only {digits}, so none of those can go in {losers}."
        case "hidden pair" | "hidden triple":
            return f"In {step.units[0]}, {digits} fit only in {cells}, so those cells can hold no other digit."
        case "X-wing" | "swordfish":
            half = len(step.units) // 2
            return (
                f"In {listed(step.units[:half])}, {digit} fits only in {listed(step.units[half:])} ({cells}). "
                f"That gives each of those its {digit}, so {digit} cannot go in {losers}."
            )
        case "XY-wing":
            pivot, first, second = map(name_of, step.cells)
            one, other, shared = step.digits
            return (
                f"{pivot} is {one} or {other}. "
                f"If it is {one}, {first} is {shared}; if it is {other}, {second} is {shared}. "
                f"Either way, {shared} cannot go in {losers}."
            )
        case _:
            return f"None of the techniques that sudokulens knows applies here. To get you moving: {cells} is {digit}."
