"""Evidence that the page stored names its weights, and that of an earlier release can still be corrected."""

import json

from benchmarks.clients import write_request
from sudokulens.page.game.evidence import is_from_other_weights, pack_evidence, unpack_evidence
from sudokulens.page.game.opening import open_file
from sudokulens.page.game.replies import reply_to
from sudokulens.reading.decoding.photo import decode_evidence
from tests.reading.evidence import seen
from tests.support import PUZZLE, ROOT, with_cells

KILLER = json.loads((ROOT / "tests" / "released" / "killer-evidence-c2947fd.json").read_text("utf-8"))


def test_evidence_names_the_weights_that_made_it():
    assert not is_from_other_weights(pack_evidence(seen(PUZZLE))) and is_from_other_weights(KILLER["evidence"])


def test_a_killer_that_the_last_release_stored_opens_whole_and_takes_a_new_wall():
    saved = KILLER["record"]
    opened = reply_to(write_request(KILLER))["record"]
    assert all(opened[key] == saved[key] for key in ("givens", "entries", "cages", "puzzle", "doubtful"))
    first, second = next(cage["cells"] for cage in saved["cages"] if len(cage["cells"]) == 2)
    corrected = reply_to(write_request(KILLER, [f"{first}-{second}=wall"]))["record"]
    assert not any({first, second} <= set(cage["cells"]) for cage in corrected["cages"])


def test_a_board_that_was_shown_stands_where_an_update_reads_its_evidence_otherwise():
    shown = KILLER["record"] | {"entries": with_cells("." * 81, r5c5=4)}
    assert reply_to(write_request(KILLER | {"record": shown}))["record"]["entries"] == shown["entries"]


def test_evidence_of_the_second_format_still_gives_its_clues():
    lines = map(json.loads, (ROOT / "tests" / "released" / "stored-a0d9577.jsonl").read_text("utf-8").splitlines())
    puzzles = [puzzle for line in lines if "source" in line for puzzle in line["source"]["puzzles"]]
    (photo,) = (puzzle for puzzle in puzzles if puzzle["evidence"])
    assert str(decode_evidence(unpack_evidence(photo["evidence"])).board.givens) == photo["record"]["givens"]


def test_joined_work_opens_although_a_change_of_rules_has_left_a_corrected_wall_unused():
    (killer,) = json.loads(json.dumps(open_file((ROOT / "sample_images" / "killer.jpg").read_bytes())))["puzzles"]
    request = write_request(killer, ["r1c1-r1c2=wall:cage"]) | {"since": killer["record"], "rules": ["classic"]}
    assert reply_to(request)["record"]["rules"] == []
