"""Chooses the words for a step. The type checker and a test both fail if some kind of step has none."""

from typing import assert_never

from ...puzzle.hints import Move
from ...puzzle.techniques.almost_locked import SetPair
from ...puzzle.techniques.cages import Combinations, LastCell
from ...puzzle.techniques.chains import Chain
from ...puzzle.techniques.colouring import Colouring
from ...puzzle.techniques.fish import Fish
from ...puzzle.techniques.forcing import ForcingChain
from ...puzzle.techniques.locked import LockedCandidates
from ...puzzle.techniques.singles import HiddenSingle, NakedSingle, Reveal
from ...puzzle.techniques.subsets import Subset
from ...puzzle.techniques.uniqueness import Grave, Rectangle
from ...puzzle.techniques.wings import Wing
from . import basics, cages, chains, patterns, uniqueness
from .phrases import Phrases, Wording


def word_move(move: Move) -> Wording:
    """Return the sentences for a step, in the position in which it is taken."""
    step, say = move.step, Phrases(move.position, move.removed)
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
