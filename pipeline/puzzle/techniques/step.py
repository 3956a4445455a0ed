"""What a technique is, and the step that it finds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeVar

from ..position import Position
from ..roles import CandidateRole, LinkKind
from ..units import Cage, Unit


class Sketch(NamedTuple):
    """A step's pattern. `parts` gives candidate masks their roles, in the argument's order, and `links` joins them.

    The argument starts from `areas`, and bears on `crossing`. `supports` are filled cells that it points at.
    """

    parts: Sequence[tuple[CandidateRole, int]]
    areas: Sequence[Unit | Cage] = ()
    crossing: Sequence[Unit | Cage] = ()
    links: Sequence[tuple[LinkKind, int, int]] = ()
    supports: Sequence[int] = ()


@dataclass(frozen=True)
class Step(ABC):
    """A deduction: if none of the candidates in `premises` is true, none in `targets` is.

    Either mask may name candidates that went long ago. That lets a step be told in any position that lacks its
    premises, whichever other steps are left out.
    """

    premises: int
    targets: int

    @property
    def size(self) -> int:
        """How much there is to follow, where the simplest steps count as 1."""
        return 1

    @property
    def pattern(self) -> object:
        """What two steps have in common if the second would strike a player as the first over again."""
        return self

    @abstractmethod
    def sketch(self, position: Position) -> Sketch:
        """Return the pattern with its roles, as it stands in a position in which the step holds."""

    def find_needed_premises(self, position: Position) -> int:
        """Return the premises that the player has to know of, to follow the step in a position."""
        return self.premises

    def replay(self, position: Position) -> Self | None:
        """Return the step as it is in a position with the same digits and other candidates, if it holds there."""
        return None if self.premises & position.live else self


@dataclass(frozen=True)
class Placement(Step):
    """A step that puts a digit into a cell. It has no targets of its own."""

    cell: int
    digit: int

    def get_candidate(self, position: Position) -> int:
        """Return the mask of the one candidate that is placed."""
        return position.geometry.put(self.digit, 1 << self.cell)


_Found = TypeVar("_Found", bound=Step, covariant=True)


class Technique(NamedTuple, Generic[_Found]):
    """One rung of `ladder.py`. A technique whose steps differ much in size has several, under one `name`.

    `level` is how hard it is, on a scale that runs roughly with Sudoku Explainer's. `cost` is what one search takes
    from a budget, for each candidate in the position.
    """

    name: str
    level: float
    find: Callable[[Position], Iterable[_Found]]
    cost: int = 1
    needs_cages: bool = False
