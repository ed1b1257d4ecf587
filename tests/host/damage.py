"""Good messages, and seeded ways to spoil them."""

import json
from copy import deepcopy

ODDITIES = [
    *(None, True, 0, -1, 3, 4, 2**31, 2**64, 1.5, 1e308, [], {}, [[]], {"type": None}),
    *("", " ", "\0", "\ud800", "\u202e", "\u0663", "x" * 300, "0 play", "0 play R1 pink", "9 draw"),
    *("0 last", "0 talk", "0 pass", "-1 draw", "9" * 5000 + " draw", "0 play R" + "9" * 30),
]
NEW_TABLE = {
    "people": [{"animal": "fox", "name": "Mo"}, {"animal": "cat"}],
    "settings": {"target": 100, "race": False, "hints": False, "turn_seconds": None},
    "bots": [],
    "start": True,
}


def damaged(value, rng):
    """The value as JSON, with a part of it replaced or a few of its bytes changed."""
    if rng.random() < 0.6:
        value = parent = deepcopy(value)
        while True:
            key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (isinstance(parent[key], dict | list) and parent[key] and rng.random() < 0.8):
                break
            parent = parent[key]
        parent[key] = rng.choice(ODDITIES)
        return json.dumps(value).encode()
    data = bytearray(json.dumps(value).encode())
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 4)] = rng.choice([rng.randbytes(2), b'"', b"[", b"\\", b"1"])
    return bytes(data)


def good_commands(state):
    step, now = state.step, state.game.round
    legal = [{"type": "move", "move": str(move), "step": step} for move in now.legal_moves()]
    return [
        *legal,
        {"type": "say", "seat": 0, "phrase": "wow", "step": step},
        {"type": "sit", "animal": "pig", "name": "Jo"},
        {"type": "call", "race": 1, "seat": 0, "reaction_ms": 300},
        {"type": "report", "seat": 1, "by": 0},
        {"type": "rule", "seat": 1, "talked": True},
        {"type": "head_start", "seat": 1, "ms": 300},
        {"type": "give_seat", "seat": 1, "device": "nobody"},
        {"type": "hand_over", "seat": 1, "bot": "nobody"},
        {"type": "configure", "settings": NEW_TABLE["settings"]},
        {"type": "next_round", "step": step},
        {"type": "start", "step": step},
    ]
