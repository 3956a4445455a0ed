"""A limit on work that is counted, and not timed, so that the same puzzle always gets the same answer."""


class Budget:
    """The work that may still be done. A unit is about a microsecond on a desktop computer."""

    def __init__(self, units: int) -> None:
        self.allowance = self.units = units

    @property
    def share_spent(self) -> float:
        """How much of the allowance has gone, from 0 to 1 or a little over."""
        return 1 - self.units / self.allowance

    @property
    def is_spent(self) -> bool:
        """Whether the work has to stop."""
        return self.units <= 0

    def spend(self, units: int) -> None:
        """Count work that has been done."""
        self.units -= units
