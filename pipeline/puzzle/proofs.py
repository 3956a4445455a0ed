"""Cuts the steps that a search has found down to the few that one digit rests on."""

from collections.abc import Sequence
from typing import NamedTuple

from .bits import list_bits
from .position import Position
from .techniques.cages import Combinations, LastCell
from .techniques.ladder import CAGE_COMBINATIONS, PLACING, RULE_OF_45, AnyStep
from .techniques.locked import LockedCandidates
from .techniques.singles import HiddenSingle
from .techniques.step import Technique

_REPEAT_EFFORT = 20
"""Coming back to a pattern counts as much as several further steps, so that a proof without it is preferred."""


class Move(NamedTuple):
    """A step of a hint, with the position in which it is taken and the one in which it was found."""

    technique: Technique[AnyStep]
    step: AnyStep
    position: Position
    found_in: Position

    @property
    def is_spoiled(self) -> bool:
        """Whether some candidate of the pattern has been ruled out since the step was found."""
        gone = self.found_in.live & ~self.position.live
        return bool(gone) and any(candidates & gone for _, candidates in self.step.sketch(self.found_in).parts)

    @property
    def removed(self) -> int:
        """The mask of the candidates that the step rules out."""
        return self.step.targets & self.position.live

    @property
    def effort(self) -> float:
        """What following the step takes, for choosing among hints."""
        return self.technique.level + self.step.size


class Trail:
    """All the steps that were found on the way to a digit, and the least of them that each removal rests on.

    A *proof* is a mask of numbers in `moves`.
    """

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.removed = 0
        self._efforts: list[float] = []
        self._proofs: dict[int, int] = {}
        """The proof of each candidate that is gone."""

    def add_round(self, moves: Sequence[Move]) -> None:
        """Record steps that were all found in one position."""
        rated = []
        for move in moves:
            own = 1 << len(self.moves)
            self.moves.append(move)
            self._efforts.append(move.effort)
            for proof, removed in self._prove_targets(move).items():
                rated.append((self._measure(proof | own), proof | own, removed))
        for _, proof, removed in sorted(rated):
            self._proofs |= dict.fromkeys(list_bits(removed & ~self.removed), proof)
            self.removed |= removed

    def lead_up_to(self, move: Move) -> list[Move]:
        """Return the steps that a move rests on, and then the move."""
        return [*(self.moves[number] for number in list_bits(self._prove(move.step.premises))), move]

    def _prove(self, premises: int) -> int:
        proof = 0
        for candidate in list_bits(premises & self.removed):
            proof |= self._proofs[candidate]
        return proof

    def _measure(self, proof: int) -> float:
        return sum([self._efforts[number] for number in list_bits(proof)])

    def _prove_targets(self, move: Move) -> dict[int, int]:
        """Return the proofs that a step rests on, each with the removals that need it.

        A pattern needs all its premises. A sum needs only a few for each removal, so the others are put back one after
        another, the dearest first, for as long as the removal still follows.
        """
        step, position = move.step, move.position
        if not isinstance(step, Combinations):
            return {self._prove(step.premises): move.removed}
        premises_of: dict[int, int] = {}
        for candidate in list_bits(step.premises & self.removed):
            proof = self._proofs[candidate]
            premises_of[proof] = premises_of.get(proof, 0) | (1 << candidate)
        # Removals that have needed the same premises so far stay in one group, so that they are tried together.
        groups = [(0, 0, move.removed)]
        for proof in sorted(premises_of, key=self._measure, reverse=True):
            split = []
            for needed, restored, removals in groups:
                weaker = step.replay(position.restore(restored | premises_of[proof]))
                following = removals & weaker.targets if weaker else 0
                split.append((needed, restored | premises_of[proof], following))
                split.append((needed | proof, restored, removals ^ following))
            groups = [group for group in split if group[2]]
        proofs: dict[int, int] = {}
        for needed, _, removals in groups:
            proofs[needed] = proofs.get(needed, 0) | removals
        return proofs


def list_placings(position: Position) -> list[Move]:
    """Return each step that places a digit."""
    return [Move(technique, step, position, position) for technique in PLACING for step in technique.find(position)]


def rank_placing(move: Move) -> tuple[int, bool, bool, int]:
    """Go by technique, and then by what people see first: a unit's last cell, a box, and the fullest unit."""
    if not isinstance(move.step, HiddenSingle):
        return PLACING.index(move.technique), False, False, move.step.size
    empty = sum([not move.position.digits[cell] for cell in move.step.unit.cells])
    return 0, empty > 1, not move.step.unit.is_box, empty


def measure_effort(moves: Sequence[Move]) -> float:
    """Return what following some steps takes."""
    return sum(move.effort for move in moves) + _REPEAT_EFFORT * count_repeats(moves)


def count_repeats(moves: Sequence[Move]) -> int:
    """Return how many steps come back to the pattern of an earlier one."""
    return len(moves) - len({move.step.pattern for move in moves})


def trim(start: Position, moves: list[Move]) -> list[Move]:
    """Drop each elimination that the others turn out not to need."""
    for technique, step, _, _ in moves:
        if isinstance(step, Combinations) and len(step.sum.cells) == 1:
            # A sum with one empty cell gives its digit outright.
            return [Move(technique, LastCell(0, 0, step.sum.cells[0], step.sum.total, step.sum), start, start)]
    trimmed = _replay(start, moves)
    assert trimmed is not None
    for index in reversed(range(len(trimmed) - 1)):
        if rest := _replay(trimmed[index].position, trimmed[index + 1 :]):
            trimmed[index:] = rest
    return trimmed


def merge_steps(moves: Sequence[Move]) -> list[Move]:
    """Tell as one step the digits that are locked in the same cells, where one follows the other."""
    merged = [moves[0]]
    for move in moves[1:]:
        earlier = merged[-1]
        if isinstance(earlier.step, LockedCandidates) and (both := earlier.step.merge(move.step)):
            merged[-1] = earlier._replace(step=both)
        else:
            merged.append(move)
    return merged


def _replay(position: Position, moves: Sequence[Move]) -> list[Move] | None:
    """Take the steps that still hold and have an effect. Return them, if their digit still follows, or another does."""
    replayed = []
    for move in moves[:-1]:
        step = move.step.replay(position)
        if step and step.targets & position.live:
            found_in = move.found_in if step is move.step else position
            replayed.append(Move(_choose_technique(move, step), step, position, found_in))
            position = position.remove(step.targets)
    if moves[-1].step.replay(position):
        return [*replayed, moves[-1]._replace(position=position)]
    placings = list_placings(position)
    return [*replayed, min(placings, key=rank_placing)] if placings else None


def _choose_technique(move: Move, replayed: AnyStep) -> Technique[AnyStep]:
    """Return the move's own technique, unless it is a sum's whose limits are no longer needed."""
    had_limits = isinstance(move.step, Combinations) and move.step.limits
    if had_limits and isinstance(replayed, Combinations) and not replayed.limits:
        return RULE_OF_45 if replayed.sum.units else CAGE_COMBINATIONS
    return move.technique
