"""A grid's units as one integer, on which the solver propagates.

A *choice* is a digit in a cell, numbered `size * cell + digit - 1`. A *need* is something that exactly one of its
choices must meet: a cell needs a digit, and a unit needs a place for each digit. A classic puzzle has 729 choices and
324 needs of nine choices each.

The whole *state* is one integer with a field for each need: a bit for each of its choices that is still possible, and
above them a flag that is set while the need is open. Python then does for all needs at once what a loop would do for
each: `state - ones` takes one from every open field, which borrows the flag exactly where the field was empty, and
`state & (state - ones)` drops every field's lowest choice. A need is known by its *top*, the `bit_length` of its flag.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, reduce
from operator import itemgetter, or_

from .bits import list_bits, make_mask
from .layout import Digits, Layout


class Needs:
    """The tables for some needs, each of which is a list of choices."""

    def __init__(self, needs: Sequence[Sequence[int]]) -> None:
        self._size = size = max(map(len, needs))
        self._width = width = size + 1
        self._flags = make_mask(width * need + size for need in range(len(needs)))
        self._all_choices = (1 << size) - 1
        self._choices_of = {width * (need + 1): members for need, members in enumerate(needs)}
        self._choice_at = [-1] + [choice for members in needs for choice in [*members, *[-1] * (width - len(members))]]
        """The choice that a bit stands for, indexed by `bit_length`."""
        self.all_open = self._flags | sum(
            ((1 << len(members)) - 1) << width * need for need, members in enumerate(needs)
        )
        """The state in which no choice has been made."""

        count = max(map(max, needs)) + 1
        self._bits_of, spent = [0] * count, [0] * count
        for need, members in enumerate(needs):
            for place, choice in enumerate(members):
                self._bits_of[choice] |= 1 << (width * need + place)
        for need, members in enumerate(needs):
            closed = reduce(or_, (self._bits_of[choice] for choice in members), 1 << (width * need + size))
            for choice in members:
                spent[choice] |= closed
        self.survivors = [gone and self.all_open ^ gone for gone in spent]
        """The bits that outlive making each choice: its own needs close, and its rivals go from every field."""

    def propagate(self, state: int, made: list[int]) -> tuple[int, int]:
        """Make every choice that is the last of some need. Return the state, and the top of an emptied need or 0."""
        size, all_flags, choice_at, survivors = self._size, self._flags, self._choice_at, self.survivors
        while True:
            flags = state & all_flags
            ones = flags >> size
            lowered = state - ones
            with_any = lowered & flags
            if with_any != flags:
                return state, (flags ^ with_any).bit_length()
            with_several = ((state & lowered) - ones) & flags
            if with_several == flags:
                return state, 0
            with_one = flags ^ with_several
            forced = state & (with_one - (with_one >> size))
            while forced:
                choice = choice_at[forced.bit_length()]
                made.append(choice)
                state &= survivors[choice]
                forced &= state

    def find_narrowest(self, state: int) -> int:
        """Return the flags of the needs with the fewest choices, in a state that `propagate` has left unfinished."""
        flags = state & self._flags
        ones = flags >> self._size
        # Every open need has at least two choices, so the first can go without a look at what is left.
        rest = state & (state - ones)
        lowered, with_more = rest - ones, flags
        while with_more == flags:
            rest &= lowered
            lowered = rest - ones
            with_more = lowered & flags
        return flags ^ with_more

    def choose_need(self, state: int, failures: Mapping[int, int]) -> int:
        """Return the top of a need with the fewest choices, and among those, of the one with the most `failures`."""
        fewest = self.find_narrowest(state)
        chosen, most_failures = fewest.bit_length(), 0
        for top, count in failures.items():
            if count > most_failures and (fewest >> (top - 1)) & 1:
                chosen, most_failures = top, count
        return chosen

    def keep_open(self, state: int) -> Needs:
        """Return smaller tables, with only the needs and choices of a state that `propagate` has left unfinished."""
        return Needs([self.list_choices(state, bit + 1) for bit in list_bits(state & self._flags)])

    def mask_crossings(self) -> list[int]:
        """Return the masks for `find_locked`. Mask n lacks the choices of each need's nth crossing.

        A need's *crossing* is two or more choices that it shares with another, as a row does with a box.
        """
        tops_of: dict[int, list[int]] = defaultdict(list)
        for top, members in self._choices_of.items():
            for choice in members:
                tops_of[choice].append(top)
        inside: dict[int, int] = defaultdict(int)
        for top, members in self._choices_of.items():
            shared: dict[int, int] = defaultdict(int)
            for place, choice in enumerate(members):
                for other in tops_of[choice]:
                    shared[other] |= 1 << place
            del shared[top]
            for number, places in enumerate({places for places in shared.values() if places.bit_count() > 1}):
                inside[number] |= places << (top - self._width)
        return [self.all_open ^ bits for bits in inside.values()]

    def find_locked(self, state: int, crossings: Sequence[int]) -> int:
        """Return the flags of the open needs whose choices all lie in one crossing."""
        flags = with_others = state & self._flags
        ones = flags >> self._size
        for outside in crossings:
            with_others &= (state & outside) - ones
        return flags ^ with_others

    def bar_common_rivals(self, state: int, flags: int) -> int:
        """Return the state without the choices that some needs rule out, whichever of their own choices is made."""
        narrowed = state
        for bit in list_bits(flags):
            kept = self._flags
            for choice in self.list_choices(state, bit + 1):
                kept |= self.survivors[choice] | self._bits_of[choice]
            narrowed &= kept
        return narrowed

    def list_choices(self, state: int, top: int) -> Sequence[int]:
        """Return the choices that a need has left, which must be two or more."""
        field = (state >> (top - self._width)) & self._all_choices
        return _get_picker(field)(self._choices_of[top])


class GridNeeds(Needs):
    """The tables for one layout's units and cells. Get them from `get_needs`."""

    def __init__(self, layout: Layout) -> None:
        size, units = layout.size, [*(unit.cells for unit in layout.units), *layout.hidden_units]
        of_units = [[size * cell + digit for cell in cells] for cells in units for digit in range(size)]
        # The cells' needs come last, because the highest bits are looked at first.
        super().__init__(of_units + [[size * cell + digit for digit in range(size)] for cell in layout.cells])
        self._first_cell_bit = self._width * len(of_units)
        self._cell_shifts = [self._width * cell for cell in layout.cells]
        self._digit_of = list(layout.digits) * len(layout.cells)

    def start(self, digits: Sequence[int]) -> tuple[int, list[int]] | None:
        """Return the state in which some digits are placed, and their choices, or None if they clash."""
        size, bits_of, survivors = self._size, self._bits_of, self.survivors
        made = [size * cell + digit - 1 for cell, digit in enumerate(digits) if digit]
        state = self.all_open
        for choice in made:
            if not state & bits_of[choice]:
                return None
            state &= survivors[choice]
        return state, made

    def list_cells(self, top: int) -> set[int]:
        """Return the cells that a need is about."""
        return {choice // self._size for choice in self._choices_of[top]}

    def list_masks(self, state: int, made: Sequence[int]) -> list[int]:
        """Return for each cell a mask with bit d - 1 set for each digit d that it holds or may still hold."""
        size, fields = self._size, state >> self._first_cell_bit
        masks = [(fields >> shift) & self._all_choices for shift in self._cell_shifts]
        for choice in made:
            masks[choice // size] = 1 << (choice % size)
        return masks

    def rule_out(self, state: int, cell: int, mask: int) -> int:
        """Return the state in which a cell has lost the digits of such a mask."""
        for bit in _list_places(mask):
            state ^= state & self._bits_of[self._size * cell + bit]
        return state

    def read_solution(self, made: Sequence[int]) -> Digits:
        """Return the digits, once a choice has been made for every cell."""
        digits: Digits = itemgetter(*sorted(made))(self._digit_of)
        return digits


_list_places = cache(list_bits)


@cache
def _get_picker(field: int) -> Callable[[Sequence[int]], Sequence[int]]:
    """Return the function that picks a field's choices, of which there are several, from all those of its need."""
    return itemgetter(*list_bits(field))


@lru_cache(maxsize=16)
def get_needs(layout: Layout) -> GridNeeds:
    """Return a layout's tables, which are worked out once."""
    return GridNeeds(layout) if layout.has_numbers else get_needs(replace(layout, symbols=()))
