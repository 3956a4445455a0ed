"""A line on what each technique is. None of them speaks of a particular cell or digit."""

_FINS = "but for a fin, a place or two to spare in one box"

DEFINITIONS = {
    "hidden single": "A digit has only one place left in a row, box or other unit.",
    "naked single": "A cell has only one candidate left.",
    "cage sum": "A cage has one empty cell, which must hold what the sum still needs.",
    "rule of 45": "The digits of a row, box or other unit have a known total, so adding up its cages gives the sum "
    "of what they leave over, or of what sticks out.",
    "cage combinations": "Only some sets of digits make a cage's sum. A digit that is in none of them leaves the cage, "
    "and a digit that is in all of them leaves the cells around it.",
    "innies and outies": "Adding up cages against whole units tells by how much the cells that they miss differ from "
    "the cells that stick out.",
    "digit locked in a cage": "All of a unit's places for a digit lie in one cage, or in cells with a known sum, "
    "so that sum must use the digit.",
    "cage conflict": "A way of making a sum would take the digits that a cell or a cage beside it cannot do without.",
    "locked candidates": "Wherever a digit goes in one row, box or other unit, it bars the same cells outside it.",
    "naked pair": "Two cells of a unit have the same two candidates, and use them up.",
    "naked triple": "Three cells of a unit have only three candidates between them, and use them up.",
    "naked quad": "Four cells of a unit have only four candidates between them, and use them up.",
    "hidden pair": "Two digits fit only in the same two cells of a unit, and leave no room there for others.",
    "hidden triple": "Three digits fit only in the same three cells of a unit, and leave no room there for others.",
    "hidden quad": "Four digits fit only in the same four cells of a unit, and leave no room there for others.",
    "X-wing": "Two parallel lines confine a digit to two crossing lines.",
    "swordfish": "Three parallel lines confine a digit to three crossing lines.",
    "jellyfish": "Four parallel lines confine a digit to four crossing lines.",
    "finned X-wing": f"Two lines confine a digit to two crossing lines, {_FINS}.",
    "finned swordfish": f"Three lines confine a digit to three crossing lines, {_FINS}.",
    "finned jellyfish": f"Four lines confine a digit to four crossing lines, {_FINS}.",
    "sashimi X-wing": f"Two lines confine a digit to two crossing lines, {_FINS}, where a corner is missing.",
    "sashimi swordfish": f"Three lines confine a digit to three crossing lines, {_FINS}, where a corner is missing.",
    "sashimi jellyfish": f"Four lines confine a digit to four crossing lines, {_FINS}, where a corner is missing.",
    "skyscraper": "Two parallel lines each have two places for a digit. One place of each is in one crossing line, "
    "so one of the other two holds the digit.",
    "two-string kite": "A row and a column each have two places for a digit. One place of each is in the same box, "
    "so one of the other two holds the digit.",
    "turbot fish": "Two units each have two places for a digit. One place of each is a peer of the other, "
    "so one of the other two holds the digit.",
    "empty rectangle": "A box confines a digit to one row and one column, and a line with two places for that digit "
    "crosses one of them.",
    "XY-wing": "A cell has two candidates, and each forces the same digit into another cell with two.",
    "XYZ-wing": "A cell has three candidates. Two of them force the third into another cell with two.",
    "W-wing": "Two cells have the same two candidates, and a unit's two places for one of those each bar it from one "
    "of the cells.",
    "unique rectangle": "Four corners must not be left with only two digits, which could then swap places and make a "
    "second solution.",
    "hidden rectangle": "Four corners must not be left with only two digits, and one of those fits nowhere else in a "
    "corner's row and column.",
    "BUG+1": "Every empty cell but one has two candidates. Without its extra one, there would be two solutions.",
    "colouring": "Units with two places for a digit split its places into two teams, and one whole team holds it.",
    "X-chain": "If one place of a digit is wrong, a string of units with two places each makes another right.",
    "XY-chain": "If a candidate is false, a string of cells with two candidates each makes another true.",
    "alternating inference chain": "If a candidate is false, cells with two candidates and units with two places make "
    "another true.",
    "grouped chain": "If a candidate is false, a chain makes another true. It takes several places of a digit as one.",
    "ALS chain": "If a candidate is false, a chain makes another true. It passes through cells that have just one "
    "candidate to spare between them.",
    "ALS-XZ": "Two groups of cells each have one candidate to spare, and there is a digit that they cannot both hold.",
    "forcing chain": "Supposing a candidate forces one digit after another, until something has no way left.",
    "reveal": "None of the techniques that sudokulens knows leads to a digit here, so it can only give one away.",
}
