"""The colour of each role that a mark can have, for overlays and for the page, whose script gets a copy of this."""


def _colour_candidates(blue: str, purple: str, amber: str, red: str) -> dict[str, str]:
    return {
        **dict.fromkeys(("pattern", "one case", "true"), blue),
        **dict.fromkeys(("needed", "other case", "other group", "supposed false"), purple),
        **dict.fromkeys(("exception", "false"), amber),
        **dict.fromkeys(("removed", "supposed true"), red),
    }


LIGHT = {
    **_colour_candidates("#0f64cd", "#962daa", "#b85f00", "#d3202a"),
    "one group": "#00807f",
    "gone": "#7d7d7d",
    "paper": "#ffffff",
    "given": "#1b2420",
    "entry": "#2456c4",
    "found": "#0b7a3e",
    "wrong": "#d3202a",
    "doubt": "#e07b00",
    "repair": "#823cc8",
    "evidence": "#1ea0eb",
    "crossing": "#f0af28",
    "heading": "#555f73",
    "link": "#28325f",
    "bystander": "#4b4b4b",
    # Only the page has the rest.
    "notes": "#56615b",
    "thin": "#c9cfca",
    "thick": "#2c3832",
    "cursor": "#1d6b4f",
    "lit": "#ffc83d",
    "window": "#8a6fe0",
}
DARK = {
    **LIGHT,
    **_colour_candidates("#2f7be0", "#a94cc0", "#c06a00", "#e5484d"),
    "paper": "#1c2320",
    "given": "#edf1ee",
    "entry": "#8fb8ff",
    "found": "#62e09a",
    "wrong": "#ff6b6f",
    "doubt": "#ffab40",
    "repair": "#b98cf0",
    "link": "#d7e1fa",
    "bystander": "#c8c8c8",
    "notes": "#aab5ae",
    "thin": "#3a453f",
    "thick": "#8f9d95",
    "cursor": "#6fd3a6",
}
