"""The parts that a candidate can play in a step's argument."""

from typing import Literal

CandidateRole = Literal[
    "pattern", "needed", "exception", "one case", "other case", "one group", "other group", "supposed true",
    "supposed false", "true", "false", "removed", "gone", "bystander",
]  # fmt: skip
"""What a candidate does in an argument.

pattern                        It makes the pattern.
needed                         A sum cannot be made without its digit.
exception                      It is all that keeps the pattern from being a simpler one, or an impossible one.
one case, other case           All of one case are true, or else all of the other.
one group, other group         It lies in an almost locked set, or in cells that can share no digit with a sum.
supposed true, supposed false  A chain starts by supposing so.
true, false                    It is so under what the chain supposes.
removed, gone                  The step rules it out, or an earlier one did.
bystander                      It only shares a cell with those that matter.
"""

LinkKind = Literal["forces", "forbids", "pairs", "clashes"]
"""A link says that its end is then true, or then false; that just one of its ends is true; or that at most one is."""
