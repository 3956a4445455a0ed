"""The one rule for when to ask: a cell is doubtful if it is too likely to hold something else than the user is told.

A doubt's reason only describes the likeliest of those other readings.
"""

import logging
import math
from collections.abc import Iterable, Iterator

import numpy as np

from ...inputs.arrays import Floats
from ...puzzle.doubt import Doubt, Reason
from ...puzzle.layout import Digits
from ...puzzle.solver import may_be_solvable
from ..recognition.evidence import CellClass
from .accounts import UNKNOWN, measure_misread_clues
from .clues import weigh_clues
from .contradictions import measure_contradicted_clues
from .entries import choose_by_ink
from .posterior import Posterior
from .priors import (
    ACCUSATION_HARM,
    ASKING_LEVEL,
    FIRST_ENTRY_COST,
    HIDES_SOMETHING_ELSE,
    KIND_HARM,
    MENDING_HARM,
    MIN_SUPPORT,
)
from .reading import Repair

_logger = logging.getLogger(__name__)

_ASKING_ODDS = ASKING_LEVEL / (1 - ASKING_LEVEL)
_MISREADING_ODDS_IF_FAULTY = 10.0
"""A puzzle with no single solution makes any misreading of its clues this much likelier, even one that did not mend it
alone. Only a clear picture is blamed on the setter."""
_MIN_RIVAL_SHARE = 0.005
"""An entry is hard to read, and another clue or sum is offered, from this share of the likeliest reading's chance."""
_MAX_ALTERNATIVES = 3


def raise_doubts(posterior: Posterior, uncorrected: Digits | None = None) -> tuple[Doubt, ...]:
    """Return the doubts in reading order. `uncorrected` has the clues that were told before any correction."""
    layout, odds = posterior.best.seen.layout, _measure_odds(posterior)
    if uncorrected:
        # A correction may itself be a slip, so it changes no other clue unasked.
        odds["clue"] += np.array(uncorrected) != np.array(posterior.best.givens)
    contents: list[Reason] = [reason for reason in odds if reason not in ("sum", "wall")]
    for reason in contents:
        odds[reason][list(posterior.best.account.corrected)] = 0
    doubts = []
    for cell in np.flatnonzero(sum(odds.values()) > _ASKING_ODDS).tolist():
        # A question about anything else also settles a digit's kind, and one about the rules must come first.
        serious: list[Reason] = [reason for reason in odds if reason != "kind" and odds[reason][cell] > _ASKING_ODDS]
        of_rules: list[Reason] = [reason for reason in serious if reason not in contents]
        chief = max(of_rules or serious or list(odds), key=lambda each: odds[each][cell])
        _logger.debug("%s is doubted for its %s, at odds of %.2g.", layout.name(cell), chief, odds[chief][cell])
        doubts.append(_describe_doubt(posterior, cell, chief, posterior.board.digits[cell]))
    return tuple(doubts)


def list_rival_solutions(posterior: Posterior, doubts: Iterable[Doubt]) -> tuple[Digits, ...] | None:
    """Return the other solutions that are too likely to be ruled out, or None if there is no telling."""
    layout, givens = posterior.best.seen.layout, posterior.best.givens
    # A clue that cannot be read may be any digit, and not only one of those that were tried.
    unread = [
        doubt for doubt in doubts if doubt.reason in ("clue", "hidden", "ink") and givens[layout.cell_named(doubt.cell)]
    ]
    if unread or posterior.best.seen.is_misshapen:
        return None
    odds: dict[Digits, float] = {}
    for hypothesis, each in posterior.rivals:
        if (solution := hypothesis.outcome.solution) and solution != posterior.best.outcome.solution:
            odds[solution] = odds.get(solution, 0) + each
    return tuple(solution for solution, each in odds.items() if each > _ASKING_ODDS)


def has_rival_styles(posterior: Posterior) -> bool:
    """Tell whether more than a row's worth of doubts come from one question: which style or pen is the clues'."""
    best = posterior.best
    return any(
        np.count_nonzero(np.array(rival.givens, bool) != posterior.is_clue) > best.seen.layout.size
        for rival, odds in posterior.rivals
        if rival.account.styled_share and rival.account is not best.account and KIND_HARM * odds > _ASKING_ODDS
    )


def list_hard_entries(posterior: Posterior) -> tuple[Doubt, ...]:
    """Return a doubt for every cell without a clue that is hard to read, going by the image alone."""
    best = posterior.best
    ink = best.account.ink
    # The rules make little of a faint rival that is no digit, so neither does this list.
    rivals = ink.copy()
    rivals[:, [0, UNKNOWN]] *= _MIN_RIVAL_SHARE / ASKING_LEVEL
    rivals[best.seen.layout.cells, choose_by_ink(ink)] = 0
    is_hard = (rivals.max(axis=1) > _MIN_RIVAL_SHARE * ink.max(axis=1)) & ~posterior.is_clue
    is_hard &= posterior.evidence.classes[:, CellClass.HIDDEN] < 0.5
    return tuple(
        _describe_hard_entry(posterior, cell, posterior.board.digits[cell]) for cell in np.flatnonzero(is_hard).tolist()
    )


def list_unrepaired(posterior: Posterior, repairs: Iterable[Repair]) -> tuple[Doubt, ...]:
    """Return a doubt for each entry whose digit was repaired, as it would be if the cell were told as it looked."""
    layout = posterior.best.seen.layout
    return tuple(
        _describe_hard_entry(posterior, layout.cell_named(repair.cell), repair.from_digit)
        for repair in repairs
        if repair.from_digit != repair.to_digit and not repair.is_of_clue
    )


def _describe_hard_entry(posterior: Posterior, cell: int, digit: int) -> Doubt:
    return _describe_doubt(posterior, cell, "ink" if posterior.best.account.unknown[cell] > 0.5 else "entry", digit)


def _measure_odds(posterior: Posterior) -> dict[Reason, Floats]:
    """Return each cell's odds of not being as the user is told, by the way in which it would differ."""
    account = posterior.best.account
    reasons: tuple[Reason, ...] = ("sum", "wall", "hidden", "ink", "clue", "entry", "kind")
    odds = {reason: np.zeros(len(account.clue)) for reason in reasons}
    for cell, reason, each in _list_other_puzzles(posterior):
        odds[reason][cell] += each
    odds["kind"] = KIND_HARM * (odds["kind"] + _measure_mended_clues(posterior))
    odds["clue"] += _measure_illegible_clues(posterior) + measure_contradicted_clues(posterior)
    if not posterior.best.outcome.solution:
        odds["clue"] += _measure_unforeseen_misreadings(posterior)
    harm = np.where(posterior.is_accused, ACCUSATION_HARM, 1)
    odds["entry"] += harm * _measure_other_entries(posterior)
    unknown, covered = harm * _measure_unknown_contents(posterior), account.covered / (account.unknown + 1e-12)
    odds["hidden"] += unknown * covered
    odds["ink"] += unknown * (1 - covered)
    return odds


def _measure_mended_clues(posterior: Posterior) -> Floats:
    """Return the odds that an entry which is taken for another digit than it first looked is a clue.

    Where a digit may be the player's, the search tries it as a clue only as it looks.
    """
    account, digits = posterior.best.account, np.array(posterior.entries.digits)
    is_mended = posterior.is_entry & ~posterior.is_accused & (digits != account.digits.argmax(axis=1) + 1)
    return np.asarray(is_mended * account.clue / (account.entry + 1e-9))


def _measure_illegible_clues(posterior: Posterior) -> Floats:
    """A cell that shows no legible clue may hold any other, whatever the rules make of it."""
    ranked = np.sort(posterior.entries.shapes, axis=1)
    # The search tries a clue as the digit that it is next most like, unless it may be the player's handwriting.
    is_untried = (posterior.best.account.entry > MIN_SUPPORT) & (not posterior.evidence.is_screen)
    guessed = ranked[:, :-2].sum(axis=1) + is_untried * ranked[:, -2]
    return np.asarray(posterior.is_clue * guessed / (1 - guessed))


def _split_unknown(posterior: Posterior) -> tuple[Floats, Floats]:
    """Return each cell's odds of holding no single digit, and of holding one that is hard to read."""
    account = posterior.best.account
    odds = posterior.entries.posterior[:, UNKNOWN] / posterior.entries.chances
    share = np.minimum(account.unknown / (account.ink[:, UNKNOWN] + 1e-12), 1)
    return share * odds, (1 - share) * odds


def _measure_other_entries(posterior: Posterior) -> Floats:
    """Return each cell's odds of another entry than the user is told of, or of none."""
    account, solution = posterior.best.account, posterior.best.outcome.solution
    table, told = posterior.entries.posterior, posterior.entries.chances
    is_free, is_entry, is_accused = ~posterior.is_clue, posterior.is_entry, posterior.is_accused
    # An entry that is hard to read may be the right digit that the user is told of. It is never a blank.
    illegible = _split_unknown(posterior)[1] * np.where(is_entry & ~is_accused, HIDES_SOMETHING_ELSE, 1)
    odds = is_free * (np.maximum(1 - told - table[:, UNKNOWN], 0) / told + illegible)
    other_digits = np.maximum(table[:, 1:UNKNOWN].sum(axis=1) - told, 0) / told
    odds += (MENDING_HARM - 1) * other_digits * (is_entry & ~is_accused)
    if not is_entry.any() and not posterior.evidence.is_screen:
        odds *= math.exp(-FIRST_ENTRY_COST)
    # To take a faint digit for a rubbing because it is wrong would be to mend the player, so only its ink counts.
    faint = account.entry * account.digits.max(axis=1) / (account.blank + account.unknown + 1e-9)
    odds = np.maximum(odds, (is_free & ~is_entry) * faint) + is_entry * _measure_show_through(posterior)
    if posterior.evidence.is_screen and solution:
        odds += is_accused * measure_misread_clues(account, solution, posterior.entries.digits)
    return np.asarray(odds)


def _measure_unknown_contents(posterior: Posterior) -> Floats:
    """Return each cell's odds of being covered or scribbled on, with something else underneath."""
    account, is_clue = posterior.best.account, posterior.is_clue
    odds = _split_unknown(posterior)[0]
    if posterior.best.outcome.standing == "multiple":
        odds *= _MISREADING_ODDS_IF_FAULTY
    odds[is_clue] = (account.unknown / (account.clue + account.entry + 1e-9))[is_clue]
    # Where the right digit can be made out, it is often what the cell holds after all.
    odds[(is_clue | posterior.is_entry) & ~posterior.is_accused] *= HIDES_SOMETHING_ELSE
    return odds


def _measure_show_through(posterior: Posterior) -> float:
    """Return the odds that no entry is the player's. Digits from another page suit the solution only by chance."""
    best, is_entry = posterior.best, posterior.is_entry
    if not is_entry.any():
        return 0
    # Such cells all look alike, so together they are one vote.
    could_be_blank = float(best.account.blank[is_entry].max())
    entry = best.account.entry[~posterior.is_clue]
    misfit_by_chance = -float(np.log(1 - entry + entry / best.seen.layout.size).sum())
    odds = could_be_blank * math.exp(min(best.misfit - misfit_by_chance, 20))
    if np.count_nonzero(entry > MIN_SUPPORT) > 2 * np.count_nonzero(is_entry):
        # The rules have picked these few out of many faint marks, so only the ink of the clearest vouches for them.
        odds = max(odds, float((best.account.blank / (best.account.entry + 1e-9))[is_entry].min()))
    return odds


def _list_other_puzzles(posterior: Posterior) -> Iterator[tuple[int, Reason, float]]:
    """Yield each cell in which a rival puzzle differs from the best, how it differs, and that rival's odds."""
    best, told = posterior.best, posterior.board.digits
    for rival, odds in posterior.rivals:
        sums, walls = best.seen.find_differences(rival.seen)
        yield from ((cell, "sum", odds) for cell in sums)
        yield from ((cell, "wall", odds) for cell in walls)
        has_same_solution = best.outcome.solution and rival.outcome.solution == best.outcome.solution
        for cell in np.flatnonzero(np.array(rival.givens) != np.array(best.givens)).tolist():
            is_digit_either_way = told[cell] in (best.givens[cell], rival.givens[cell]) and told[cell]
            is_plain = has_same_solution and is_digit_either_way and best.account.blank[cell] < ASKING_LEVEL
            yield cell, "kind" if is_plain else "clue", odds
    yield from ((cell, "clue", odds) for cell, odds in best.untested.items())
    yield from ((cell, "wall", 1) for cell in best.seen.misshapen_walls)
    yield from ((cell, "sum", 1) for cell in best.seen.weakest_sums)


def _measure_unforeseen_misreadings(posterior: Posterior) -> Floats:
    """Return each cell's odds of another clue, in a puzzle that has no single solution."""
    best = posterior.best
    chances, cells = weigh_clues(best.account, best.seen, is_screen=False), best.seen.layout.cells
    told = chances[cells, best.givens]
    chances[cells, best.givens] = 0
    # Taking a clue away only leaves more solutions, and adding one mends no clash.
    if best.outcome.standing == "multiple":
        # A killer's sums settle nearly every cell, so a clue that it lacks is in one that they leave open.
        chances[list(best.outcome.ambiguous if best.seen.layout.cages else cells), 1:] *= _MISREADING_ODDS_IF_FAULTY
    elif best.seen.layout.cages and not may_be_solvable(best.seen.layout, (0,) * len(cells)):
        # The sums have no solution, whatever the clues are.
        chances[:] = 0
    else:
        chances[posterior.is_clue] *= _MISREADING_ODDS_IF_FAULTY
    return np.asarray(chances.sum(axis=1) / told)


def _describe_doubt(posterior: Posterior, cell: int, reason: Reason, digit: int) -> Doubt:
    """Return a doubt about a cell that is told as `digit`, with the other readings that the image alone supports."""
    best, name = posterior.best, posterior.best.seen.layout.name(cell)
    if reason == "wall":
        return Doubt(name, reason)
    if reason == "sum":
        assert posterior.evidence.sums is not None
        chances, told = posterior.evidence.sums[cell], best.seen.sums.get(cell, 0)
    else:
        written = best.account.clue[cell] + best.account.entry[cell]
        chances, told = np.array([1 - written, *(written * best.account.digits[cell])]), digit
    is_offered = chances > _MIN_RIVAL_SHARE * chances.max()
    if reason != "sum" and not best.givens[cell]:
        # A cell is doubted when its right digit is a long shot, so to list the long shots would be to name that digit.
        is_offered[1:] = best.account.ink[cell, 1:UNKNOWN] >= MIN_SUPPORT
    others = [each for each in np.argsort(-chances, kind="stable").tolist() if is_offered[each] and each != told]
    return Doubt(name, reason, tuple(others[:_MAX_ALTERNATIVES]))
