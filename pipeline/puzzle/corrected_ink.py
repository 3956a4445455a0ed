"""What a corrected cell looked like, by which a later picture tells whether the player has rewritten it."""

from typing import NamedTuple


class CorrectedInk(NamedTuple):
    """The image's own account of a cell that the user has corrected. It owes nothing to the solution.

    `chances` has the probability of a blank, of each digit, and of a cover or of ink that is not one digit. It is
    empty if the correction was made without the picture. `notes` has the pencil marks that were seen there.
    """

    cell: str
    chances: tuple[float, ...] = ()
    notes: tuple[int, ...] = ()
