"""Write a bot for Ringer in Python 3.10 or later.

    from ringer_bot import Decision, Percept, action, run

    @action
    def think(p: Percept) -> Decision:
        return Decision("Shoot", "Strafe") if p.enemy else Decision("Explore")

    run()

Save that as mine.py, and play it with `ringer host --bot mine.py`. Ringer brings this module along,
so there is nothing to install. The manual's page programs.md describes every field.

Lengths are in metres and Y is up. A yaw of 0 faces +Z, and yaw grows to the left.
"""

from __future__ import annotations

import atexit
import contextlib
import difflib
import functools
import inspect
import json
import math
import os
import random
import sys
import traceback
import typing
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Literal, TypeVar

if sys.hexversion < 0x030A0000:
    sys.exit(f"A bot needs Python 3.10 or later, not {sys.version.split()[0]}; set RINGER_PYTHON.")

PROTOCOL_VERSION = 1
PERCEPT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Vec3:
    """A place or a direction. It can be added, subtracted and scaled."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Place) -> Vec3:
        x, y, z = other
        return Vec3(self.x + x, self.y + y, self.z + z)

    def __sub__(self, other: Place) -> Vec3:
        x, y, z = other
        return Vec3(self.x - x, self.y - y, self.z - z)

    def __mul__(self, factor: float) -> Vec3:
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Vec3:
        return self * (1 / divisor)

    def __neg__(self) -> Vec3:
        return self * -1

    def __repr__(self) -> str:
        return f"Vec3({self.x:.2f}, {self.y:.2f}, {self.z:.2f})"

    def dot(self, other: Place) -> float:
        x, y, z = other
        return self.x * x + self.y * y + self.z * z

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def distance(self, other: Place) -> float:
        return (self - other).length()

    def unit(self) -> Vec3:
        """The same direction with a length of 1. The zero vector stays as it is."""
        return self / (self.length() or 1)


Place = Vec3 | tuple[float, float, float]
Outcome = Literal["done", "failed"]
UP = Vec3(0, 1, 0)


class _Record:
    """An object that Ringer sent. A field that is not declared here can still be read."""

    def __init__(self, raw: dict[str, Any]) -> None:
        self.raw = raw
        """The object as it came."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.raw})"

    # Type checkers must not see this, or they would accept any misspelt field.
    if not typing.TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in self.__dict__.get("raw", ()):
                hint = _hint(name, self.__dict__.get("raw", ()))
                raise AttributeError(f"{type(self).__name__} has no field {name!r}{hint}")
            value = _reader_of(_fields_of(type(self)).get(name))(self.raw[name])
            setattr(self, name, value)
            return value

        def __dir__(self):
            return [*super().__dir__(), *self.raw]


_fields_of = functools.cache(typing.get_type_hints)


@functools.cache
def _reader_of(kind: Any) -> Callable[[Any], Any]:
    """The function that turns JSON into the declared type."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is list:
        return lambda items: [_reader_of(parts[0])(item) for item in items]
    if origin is dict:
        return lambda items: {key: _reader_of(parts[1])(item) for key, item in items.items()}
    if type(None) in parts:
        return lambda value: None if value is None else _reader_of(parts[0])(value)
    if kind is Vec3:
        return lambda numbers: Vec3(*numbers)
    if isinstance(kind, type) and issubclass(kind, _Record):
        return kind
    return lambda value: value


# What the bot has sensed


class OwnWeapon(_Record):
    name: str
    slot: int
    ammo: float
    overheated: bool


class Me(_Record):
    id: int
    team: str | None
    role: str
    health: float
    armour: float
    power_s: float
    position: Vec3
    eye: Vec3
    velocity: Vec3
    yaw_deg: float
    pitch_deg: float
    grounded: bool
    crouched: bool
    fuel: float | None
    weapon: str
    reach_m: float
    cooldown_s: float
    charge: float
    weapons: list[OwnWeapon]


class Enemy(_Record):
    id: int
    visible: bool
    position: Vec3
    velocity: Vec3
    yaw_deg: float
    pitch_deg: float
    crouched: bool
    is_guard: bool
    weapon: str | None
    has_armour: bool
    has_power: bool
    wounds: float
    preferred_range_m: float
    sensed_ago_s: float
    seen_ago_s: float | None
    fired_ago_s: float | None


class Teammate(_Record):
    id: int
    position: Vec3
    velocity: Vec3
    health: float
    role: str
    visible: bool


class Message(_Record):
    event: str
    speaker: int
    position: Vec3 | None
    ago_s: float
    is_new: bool


class Pickup(_Record):
    id: int
    kind: str
    position: Vec3
    stocked: bool
    weapon: str | None
    has_held: list[str]
    wanted: bool
    due_s: float
    timed: bool
    refill_s: float
    seen_ago_s: float


class Shot(_Record):
    position: Vec3
    velocity: Vec3


class Sound(_Record):
    maker: int
    kind: str
    position: Vec3
    ago_s: float


class Hurt(_Record):
    direction: Vec3
    attacker: int | None
    ago_s: float


class Goal(_Record):
    name: str
    position: Vec3


class Zone(_Record):
    name: str
    number: int
    position: Vec3 | None
    has_me: bool
    has_enemy: bool


class Chart(_Record):
    states: dict[str, float]
    timers: dict[str, float]
    success: dict[str, float]


class Score(_Record):
    kills: int
    deaths: int
    points: int
    side: int
    rival: int
    left_s: float | None


class Percept(_Record):
    """All that the bot knows of the match at one think."""

    version: int
    time_s: float
    me: Me
    enemies: list[Enemy]
    teammates: list[Teammate]
    messages: list[Message]
    shared: dict[str, float]
    pickups: list[Pickup]
    shots: list[Shot]
    sounds: list[Sound]
    heard_ago_s: float | None
    hurt: Hurt | None
    goals: list[Goal]
    zones: list[Zone]
    spots: dict[str, Vec3]
    events: list[str]
    score: Score
    mode: dict[str, float]
    chart: Chart
    variables: dict[str, float]
    parameters: dict[str, float]

    @property
    def enemy(self) -> Enemy | None:
        """The one that the vocabulary calls "the enemy", in sight or remembered."""
        return self.enemies[0] if self.enemies else None


class Call(_Record):
    """How an action stands. An action that takes a second argument is given this."""

    name: str
    new: bool
    ended: dict[str, Outcome]


# What stays the same through a match


class Traits(_Record):
    reaction_s: float
    turn_deg_s: float
    aim_error_deg: float
    overshoot: float
    lead: float
    view_deg: float
    memory_s: float
    temperament: str
    learns: bool


class Body(_Record):
    eye_height_m: float
    crouched_eye_height_m: float


class Weapon(_Record):
    name: str
    slot: int
    trigger: str
    damage: float
    pellets: int
    delay_s: float
    spread_deg: float
    speed: float
    gravity: float
    range_m: float
    blast_m: float
    suited_range_m: float


class Arena(_Record):
    name: str
    low: Vec3
    high: Vec3
    routes: dict[str, list[Vec3]]


class Hello(_Record):
    hello: int
    percept_version: int
    seed: int
    name: str
    mode: str
    think_s: float
    traits: Traits
    body: Body
    weapons: list[Weapon]
    arena: Arena
    actions: list[str]
    conditions: list[str]
    measures: list[str]


@functools.cache
def hello() -> Hello:
    """The bot's traits, the weapons and the arena. Call it at any time."""
    return Hello(_receive())


# What the bot does


@dataclass(frozen=True, slots=True)
class Keys:
    """The keys and buttons to hold until the next think."""

    forward: float = 0.0
    right: float = 0.0
    fire: bool = False
    alt: bool = False
    jump: bool = False
    crouch: bool = False
    sprint: bool = False
    reset: bool = False
    slot: int = 0


class Decision:
    """What an action does until the next think.

    `words` are actions of the vocabulary as a behaviour file writes them, such as "Shoot" or
    "Fetch(kind: Health)". `turn` is in degrees to the left and up. An `outcome` ends the action,
    and raises that event in the chart.
    """

    def __init__(
        self,
        *words: str,
        move_to: Place | None = None,
        look_at: Place | None = None,
        turn: tuple[float, float] | None = None,
        keys: Keys | None = None,
        outcome: Outcome | None = None,
    ) -> None:
        self.words = list(words)
        self.move_to = move_to
        self.look_at = look_at
        self.turn = turn
        self.keys = keys
        self.outcome = outcome

    def __repr__(self) -> str:
        return f"Decision({_plain(self)})"


Steps = Generator[Decision | None, Percept, Decision | None]
"""What an action returns if it is written with `p = yield Decision(...)`, once for each think."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_words: dict[str, dict[str, Callable[..., Any]]] = {"action": {}, "condition": {}, "measure": {}}


def action(function: _Function) -> _Function:
    """Makes a function the action `Program(name: "its_name")`.

    It is given the Percept, and the Call if it takes two arguments. It returns a Decision, or None
    to do nothing. A generator goes on from its last `yield` at each think, and is done when it
    returns. A bot that is only a program has the one action `think`.
    """
    takes_call = len(inspect.signature(function).parameters) > 1
    _words["action"][function.__name__] = function if takes_call else lambda p, _: function(p)
    return function


def condition(function: _Function) -> _Function:
    """Makes a function from the Percept to a truth the condition `Program(name: "its_name")`."""
    _words["condition"][function.__name__] = function
    return function


def measure(function: _Function) -> _Function:
    """Makes a function from the Percept to a number the measure `Program(name: "its_name")`."""
    _words["measure"][function.__name__] = function
    return function


# Questions about the arena. A think may ask 256.


def ask(question: str, **fields: Any) -> Any:
    """Sends any question of the protocol, and returns the reply as JSON gives it."""
    if not _state.is_thinking:
        raise RuntimeError("a question can only be asked within an action, condition or measure")
    _send({"ask": question, **fields})
    return _receive()["reply"]


def path(start: Place, end: Place) -> list[Vec3] | None:
    """The corners of the route that `move_to` would take, or None if there is no way."""
    corners = ask("path", **{"from": start, "to": end})
    return None if corners is None else [Vec3(*corner) for corner in corners]


def line_of_sight(start: Place, end: Place) -> bool:
    """Whether no solid lies between two points."""
    return bool(ask("sight", **{"from": start, "to": end}))


def can_see(feet: Place, other_feet: Place) -> bool:
    """Whether two players who stood at these places could see each other."""
    eye = UP * hello().body.eye_height_m
    return line_of_sight(eye + feet, eye + other_feet)


def cover(threat: Place, near: Place, within_m: float = 15) -> Vec3 | None:
    """The spot nearest to `near` that someone who stands at `threat` cannot see, if any."""
    spot = ask("cover", **{"from": threat, "near": near, "within_m": within_m})
    return None if spot is None else Vec3(*spot)


def spots(near: Place, within_m: float = 15) -> list[Vec3]:
    """Places to stand on that can be reached from `near`."""
    return [Vec3(*spot) for spot in ask("spots", near=near, within_m=within_m)]


# Drawing in the debugger. What is drawn lasts until the next think.


def mark(
    at: Place,
    text: object = "",
    *,
    to: Place | None = None,
    radius_m: float | None = None,
    color: tuple[int, int, int] | None = None,
) -> None:
    """Draws a labelled dot in the arena, with a line to `to` and a ring of `radius_m` if given."""
    _state.marks.append(
        {"at": at, "text": str(text), "to": to, "radius_m": radius_m, "color": color}
    )


def note(*parts: object) -> None:
    """Shows a line in the debugger's panel. Unlike `print`, it does not scroll away."""
    _state.notes.append(" ".join(map(str, parts)))


def run() -> None:
    """Answers Ringer until the match ends. Call it last in the program."""
    _state.has_run = True
    match = hello()
    if (match.hello, match.percept_version) != (PROTOCOL_VERSION, PERCEPT_VERSION):
        raise RuntimeError(f"this copy of ringer_bot.py is for another Ringer; delete {__file__}")
    for kind, known in _words.items():
        for name in match.raw[f"{kind}s"]:
            if name not in known:
                cause = f"the bot needs a function `{name}` with @{kind} above it"
                raise LookupError(cause + _hint(name, known))
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(match.seed)
    while True:
        request = _receive()
        _state.is_thinking = True
        answer = _think(request)
        _state.is_thinking = False
        _send(answer)


# The protocol


class _State:
    def __init__(self) -> None:
        self.pipes: tuple[typing.BinaryIO, typing.BinaryIO] | None = None
        self.has_run = False
        self.is_thinking = False
        self.marks: list[dict[str, Any]] = []
        self.notes: list[str] = []
        self.generators: dict[str, Steps] = {}


_state = _State()


def _think(request: dict[str, Any]) -> dict[str, Any]:
    p = Percept(request["percept"])
    conditions, measures = _words["condition"], _words["measure"]
    answer = {
        "answer": request["think"],
        "conditions": {name: bool(conditions[name](p)) for name in request["conditions"]},
        "measures": {name: _number(name, measures[name](p)) for name in request["measures"]},
        "actions": {call["name"]: _decide(p, Call(call)) for call in request["actions"]},
        "marks": _state.marks[:64],
        "notes": _state.notes[:32],
    }
    _state.marks, _state.notes = [], []
    return answer


def _hint(name: str, known: Iterable[str]) -> str:
    return "".join(f"; did you mean `{it}`?" for it in difflib.get_close_matches(name, known, 1))


def _number(name: str, value: Any) -> float:
    if not hasattr(value, "__float__") or math.isnan(value):
        raise TypeError(f"the measure `{name}` returned {value!r}, which is not a number")
    # JSON has no infinity.
    return max(-1e30, min(float(value), 1e30))


def _decide(p: Percept, call: Call) -> object:
    steps = _state.generators.pop(call.name, None)
    try:
        if steps is not None and not call.new:
            decision: Any = steps.send(p)
        else:
            decision, steps = _words["action"][call.name](p, call), None
            if isinstance(decision, Generator):
                steps = decision
                decision = next(decision)
    except StopIteration as end:
        if steps is None:
            raise
        decision, steps = end.value or Decision(outcome="done"), None
    if steps is not None:
        _state.generators[call.name] = steps
    if decision is not None and not isinstance(decision, Decision | dict):
        raise TypeError(f"the action `{call.name}` returned {decision!r}, which is no Decision")
    return decision


def _plain(value: object) -> object:
    """What JSON can hold of a value that it does not know."""
    if isinstance(value, Decision):
        fields = {"do" if name == "words" else name: it for name, it in vars(value).items()}
        return {name: it for name, it in fields.items() if it is not None}
    if isinstance(value, Keys):
        return {name: type(getattr(Keys(), name))(getattr(value, name)) for name in Keys.__slots__}
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"{value!r} cannot be sent to Ringer")


def _pipes() -> tuple[typing.BinaryIO, typing.BinaryIO]:
    if _state.pipes is None:
        sys.exit(f"This program is a bot. Play it with: ringer host --bot {sys.argv[0]}")
    return _state.pipes


def _send(message: dict[str, Any]) -> None:
    line = json.dumps(message, default=_plain, allow_nan=False)
    _pipes()[1].write(line.encode() + b"\n")
    _pipes()[1].flush()


def _receive() -> dict[str, Any]:
    line = _pipes()[0].readline()
    if not line:
        sys.exit()
    return typing.cast("dict[str, Any]", json.loads(line))


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Prints an exception without this module's own frames, and tells Ringer its cause."""
    _state.has_run = True
    summary = traceback.TracebackException(kind, error, trace)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename != __file__]
    sys.stderr.write("".join(summary.format()))
    own = [frame for frame in summary.stack if frame.filename.startswith(os.getcwd())]
    places = [f" ({os.path.basename(it.filename)}, line {it.lineno})" for it in own[-1:]]
    with contextlib.suppress(OSError):
        _send({"crash": f"{kind.__name__}: {str(error)[:150]}{''.join(places)}"})


def _remind() -> None:
    if not _state.has_run and any(_words.values()):
        print("The program ended before it called run().", file=sys.stderr)


def _connect() -> None:
    """Takes the standard streams for the protocol, so that `print` and `input` cannot upset it."""
    random.seed(int(os.environ["RINGER_SEED"]))
    _state.pipes = (os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.excepthook = _report
    atexit.register(_remind)


if "RINGER_SEED" in os.environ:
    _connect()
