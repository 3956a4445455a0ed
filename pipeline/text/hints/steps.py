"""Chooses the words for a step. The type checker and a test both fail if some kind of step has none."""

from collections.abc import Sequence
from typing import assert_never

from ...puzzle.proofs import Move
from ...puzzle.techniques.almost_locked import SetPair
from ...puzzle.techniques.cages import Combinations, LastCell
from ...puzzle.techniques.chains import Chain
from ...puzzle.techniques.colouring import Colouring
from ...puzzle.techniques.fish import Fish
from ...puzzle.techniques.forcing import ForcingChain
from ...puzzle.techniques.ladder import AnyStep
from ...puzzle.techniques.locked import LockedCandidates
from ...puzzle.techniques.singles import HiddenSingle, NakedSingle, Reveal
from ...puzzle.techniques.subsets import Subset
from ...puzzle.techniques.uniqueness import Grave, Rectangle
from ...puzzle.techniques.wings import Wing
from ...puzzle.units import Unit
from ..message import Phrase
from . import basics, cages, chains, patterns, uniqueness
from .glossary import DEFINITIONS
from .phrases import Phrases, Wording
from .recall import Removal, add_recall


def word_move(move: Move, recalled: Sequence[Removal]) -> tuple[Phrase, ...]:
    """Return a step's whole argument, in the position in which it is taken, with the removals that it rests on."""
    say = Phrases(move.position, move.removed)
    return say.finish(add_recall(_word_step(move.step, say).full, move.step, recalled, say))


def word_pointer(move: Move) -> tuple[Phrase, ...]:
    """Return what to look for in a step's cells. It names no digit."""
    say = Phrases(move.position, move.removed)
    return say.finish(_word_step(move.step, say).pointer)


def word_technique(move: Move, units: Sequence[Unit], *, defines: bool) -> tuple[Phrase, ...]:
    """Return where to look for a step, and with `defines` what its technique is. It names no cell and no digit."""
    say = Phrases(move.position, move.removed)
    place = say.name_units(units)
    if not defines:
        return say.finish(f"Look at {place}.")
    return say.finish(f"{DEFINITIONS[move.technique.name]} Here, that happens in {place}.")


def _word_step(step: AnyStep, say: Phrases) -> Wording:
    match step:
        case HiddenSingle():
            return basics.word_hidden_single(step, say)
        case NakedSingle():
            return basics.word_naked_single(step, say)
        case Reveal():
            return basics.word_reveal(step, say)
        case LockedCandidates():
            return basics.word_locked_candidates(step, say)
        case Subset():
            return basics.word_subset(step, say)
        case Fish():
            return patterns.word_fish(step, say)
        case Wing():
            return patterns.word_wing(step, say)
        case Colouring():
            return patterns.word_colouring(step, say)
        case SetPair():
            return patterns.word_set_pair(step, say)
        case Rectangle():
            return uniqueness.word_rectangle(step, say)
        case Grave():
            return uniqueness.word_grave(step, say)
        case Chain():
            return chains.word_chain(step, say)
        case ForcingChain():
            return chains.word_forcing_chain(step, say)
        case LastCell():
            return cages.word_last_cell(step, say)
        case Combinations():
            return cages.word_combinations(step, say)
    assert_never(step)
