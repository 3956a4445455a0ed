"""Another program's saved game: an object with a puzzle under one key, and its progress or solution under others."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..puzzle.board import Board
from .five_grids import join_five_grids
from .games import join_games
from .keys import Field, UnreadKeys, find_fields
from .progress import add_full_grid, add_progress, continues, is_full_grid_of, is_solution_of
from .typed import Parsed, TypedPuzzle

FindGrids = Callable[[str], Iterable[Parsed]]


def parse_objects(text: str, find_grids: FindGrids) -> Iterator[Parsed]:
    """Yield the puzzles that `find_grids` finds in a text, each with what the other keys of its object hold."""
    objects: dict[int, list[Field]] = defaultdict(list)
    for field in find_fields(text):
        objects[field.owner].append(field)
    games: dict[Board, list[TypedPuzzle]] = defaultdict(list)
    joined: list[Field] = []
    unread: list[Field] = []
    for fields in objects.values():
        grids = {field: list(find_grids(field.value)) for field in fields}
        main = _choose_puzzle(grids)
        first = grids[main][0] if main else None
        game = first if isinstance(first, TypedPuzzle) else None
        for field, items in grids.items():
            if field == main:
                continue
            if game and (further := _join(game, field, items)):
                game = further
                joined.append(field)
            elif (game and field.role == "progress") or not any(isinstance(item, TypedPuzzle) for item in items):
                unread.append(field)
        if game and game is not first:
            games[game.board.givens].append(game)
    # Lists of moves, cages or pencil marks would pass for damaged grids.
    hidden = joined + [field for field in unread if field.role in ("progress", "marks", "rule")]
    keys = UnreadKeys(unread)

    def add_game(item: Parsed) -> Parsed:
        waiting = games.get(item.board.givens) if isinstance(item, TypedPuzzle) else None
        return waiting.pop(0) if waiting else item

    for item in join_five_grids(map(add_game, join_games(find_grids(_cut_out(text, hidden))))):
        yield keys.apply(item) if isinstance(item, TypedPuzzle) else item


def _choose_puzzle(grids: dict[Field, list[Parsed]]) -> Field | None:
    """Return the field of an object that holds its one puzzle, if there is no doubt which that is."""
    fields = [field for field, items in grids.items() if len(items) == 1 and isinstance(items[0], TypedPuzzle)]
    for roles in (("clues",), ("grid", "harmless", "unknown"), ("progress",)):
        if chosen := [field for field in fields if field.role in roles]:
            return chosen[0] if len(chosen) == 1 else None
    return None


def _join(game: TypedPuzzle, field: Field, items: Sequence[Parsed]) -> TypedPuzzle | None:
    """Return a game with the grid in a field, or None if the field holds no grid of this game."""
    if len(items) != 1 or not isinstance(items[0], TypedPuzzle):
        return None
    later, board = items[0].board, game.board
    if not later.layout.has_shape_of(board.layout):
        return None
    if field.role == "progress":
        return None if board.entered and later.digits != board.digits else add_progress(game, later)
    if field.role == "solution" and is_solution_of(later, board):
        return game  # A program stores this from the start, so it is not the player's.
    if is_full_grid_of(later, board):
        return add_full_grid(game, later)
    if field.role in ("grid", "unknown") and continues(later, board):
        return game if later == board else add_progress(game, later)
    return None


def _cut_out(text: str, fields: Iterable[Field]) -> str:
    """Return a text without the values of some fields, of which one may lie inside another."""
    kept, position = [], 0
    for field in sorted(fields, key=lambda field: field.start):
        kept.append(text[position : field.start])
        position = max(position, field.start + len(field.value))
    return " ".join([*kept, text[position:]])
