"""The tables that say what each number of an action means."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

Groups = Mapping[str, Sequence[str | Sequence[str]]]
Actions = Literal["keys", "continuous", "words"] | Groups
Table = dict[str, dict[str, Any]]

BUTTONS = ("fire", "alt", "jump", "crouch", "sprint", "reset")
LEFT_DEG = (0, 1, -1, 3, -3, 8, -8, 18, -18, 36, -36)
UP_DEG = (0, 1, -1, 4, -4)
# A power of two, so that a recorded turn gives back the very number that made it.
FULL_TURN_DEG = 64

SHOOTER_WORDS: Groups = {
    "legs": [
        "Explore",
        "Pursue",
        ("Strafe", "KeepRange(near_m: 3, far_m: 7)"),
        ("Strafe", "KeepRange(near_m: 10, far_m: 20)"),
        "TakeCover(within_m: 12)",
        "Flee",
    ],
    "eyes": ["Aim", "LookAtThreat", "LookAround"],
    "trigger": ["Fire(within_deg: 3)"],
    "weapon": ["ChooseWeapon"],
    "body": ["Jump", "Crouch", "Sprint"],
}


def table_of(actions: Actions, description: dict[str, Any]) -> Table:
    """The meaning of each number, by its name, for the mode that is described."""
    weapons = description["layout"]["weapons"]
    wield = {name: f"Wield(weapon: {json.dumps(name, ensure_ascii=False)})" for name in weapons}
    if isinstance(actions, Mapping):
        return _words(actions)
    if actions == "keys":
        return _keys() | (_words({"weapon": list(wield.values())}) if wield else {})
    if actions == "continuous":
        return _axes() | {name: {"button": {"do": [word]}} for name, word in wield.items()}
    if actions == "words":
        return _words(_usual_groups(description))
    raise ValueError(
        f"actions must be 'keys', 'continuous', 'words' or a dict of lists, not {actions!r}"
    )


def _keys() -> Table:
    choices: dict[str, list[dict[str, Any]]] = {
        "forward": [{"keys": {"forward": share}} for share in (0, 1, -1)],
        "right": [{"keys": {"right": share}} for share in (0, 1, -1)],
        "turn_left": [{"turn": [degrees, 0]} for degrees in LEFT_DEG],
        "turn_up": [{"turn": [0, degrees]} for degrees in UP_DEG],
    }
    for button in BUTTONS:
        choices[button] = [{}, {"keys": {button: True}}]
    return {name: {"choice": each} for name, each in choices.items()}


def _axes() -> Table:
    axes: Table = {
        "forward": {"axis": {"keys": {"forward": 1}}},
        "right": {"axis": {"keys": {"right": 1}}},
        "turn_left": {"axis": {"turn": [FULL_TURN_DEG, 0]}},
        "turn_up": {"axis": {"turn": [0, FULL_TURN_DEG]}},
    }
    return axes | {button: {"button": {"keys": {button: True}}} for button in BUTTONS}


def _usual_groups(description: dict[str, Any]) -> Groups:
    groups: dict[str, list[str | Sequence[str]]] = {}
    if description["layout"]["weapons"]:
        groups = {name: list(words) for name, words in SHOOTER_WORDS.items()}
        groups["legs"] += [f"Fetch(kind: {kind})" for kind in description["layout"]["pickups"]]
    for name, words in description["words"]:
        groups.setdefault(name, []).extend(words)
    return groups


def _words(groups: Groups) -> Table:
    if not groups:
        raise ValueError("actions needs at least one group of words")
    table: Table = {}
    for name, choices in groups.items():
        if isinstance(choices, str) or not choices:
            raise ValueError(f"actions[{name!r}] must be a list of words, such as ['Shoot']")
        lists = [[choice] if isinstance(choice, str) else list(choice) for choice in choices]
        table[name] = {"choice": [{}, *({"do": words} for words in lists)]}
    return table
