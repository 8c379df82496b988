"""Poses and the clips that every actor shares.

A pose is a set of weights on named key poses. A rig says where each of its joints lies in each key pose, and
`Pose.blend` mixes them, so one list of clips animates a knight, a snail and a ghost alike.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from kit.shapes import Point


@dataclass(frozen=True)
class Pose:
    """Weights on run, windup, strike, rise, cast, guard, hurt and down, and on the accents smear and blink."""

    weights: Mapping[str, float] = field(default_factory=dict)
    phase: float = 0  # Place in the cycle of breath, flicker and stride, from 0 to 1.
    drag: float = 0  # How far cloth and flame trail behind the body, from -1 to 1.

    def __getitem__(self, key: str) -> float:
        return self.weights.get(key, 0)

    def blend(self, rest: float, **keys: float) -> float:
        """A joint's value, given its value at rest and in the key poses that move it."""
        return rest + sum((value - rest) * self[key] for key, value in keys.items())

    def point(self, rest: Point, **keys: Point) -> Point:
        """`blend` for a position."""
        return (
            self.blend(rest[0], **{key: value[0] for key, value in keys.items()}),
            self.blend(rest[1], **{key: value[1] for key, value in keys.items()}),
        )

    def wave(self, lag: float = 0, rate: int = 1) -> float:
        """A sway from -1 to 1 that runs `lag` of a cycle behind the body, and stills in death."""
        return math.sin(math.tau * (self.phase * rate - lag)) * self.alive

    @property
    def alive(self) -> float:
        """1 in life, falling to 0 as the actor goes down."""
        return max(0, 1 - self["down"])


def pose(phase: float = 0, drag: float = 0, **weights: float) -> Pose:
    """A pose from keywords."""
    return Pose(weights, phase, drag)


Clip = list[tuple[int, Pose]]


def _once(*frames: tuple[int, float, dict[str, float]]) -> Clip:
    """A clip from (milliseconds, drag, weights) that spans one cycle, so it ends where idle begins."""
    return [(ms, Pose(weights, i / len(frames), drag)) for i, (ms, drag, weights) in enumerate(frames)]


CLIPS: dict[str, Clip] = {
    "idle": [(110, pose(i / 10, blink=float(i == 8))) for i in range(10)],
    "run": [(65, pose(i / 6, 0.9, run=1)) for i in range(6)],
    # 540 ms; the blow lands at 240.
    "attack": _once(
        (60, -0.2, {"windup": 0.5}),
        (60, -0.5, {"windup": 0.92}),
        (80, -0.2, {"windup": 1.05}),
        (40, 1, {"windup": 0.3, "strike": 0.7, "smear": 1}),
        (60, 0.8, {"strike": 1.08, "smear": 0.8}),
        (90, 0, {"strike": 1, "smear": 0.3}),
        (80, -0.5, {"strike": 0.65}),
        (70, -0.2, {"strike": 0.22}),
    ),
    # 640 ms; the spell leaves at 300.
    "cast": _once(
        (70, 0, {"guard": 0.3}),
        (80, -0.3, {"guard": 0.45, "cast": 0.15}),
        (70, 0.4, {"cast": 0.6}),
        (80, 0.7, {"cast": 0.95}),
        (90, 0.5, {"cast": 1.08}),
        (100, 0.3, {"cast": 1}),
        (80, -0.3, {"cast": 0.6}),
        (70, -0.1, {"cast": 0.2}),
    ),
    # 480 ms; the guard is up at 120.
    "guard": _once(
        (60, -0.3, {"guard": 0.5}),
        (60, -0.4, {"guard": 1.1}),
        (220, 0.3, {"guard": 1}),
        (70, 0, {"guard": 0.6}),
        (70, 0, {"guard": 0.2}),
    ),
    # 360 ms.
    "hurt": _once(
        (50, -0.7, {"hurt": 0.8}),
        (90, -1, {"hurt": 1.1}),
        (80, 0.2, {"hurt": 0.85}),
        (70, 0.5, {"hurt": 0.45}),
        (70, 0.2, {"hurt": 0.15}),
    ),
    # 800 ms.
    "dead": _once(
        (80, -0.8, {"hurt": 0.9}),
        (130, -0.4, {"hurt": 1.15}),
        (90, 0.3, {"hurt": 0.8, "down": 0.15}),
        (80, 0.5, {"hurt": 0.5, "down": 0.4}),
        (70, 0.5, {"hurt": 0.2, "down": 0.75}),
        (80, -0.3, {"down": 1.03}),
        (90, 0, {"down": 0.95}),
        (180, 0, {"down": 1}),
    ),
}

# A hero's two blows, down and then up: 1,200 ms, landing at 360 and 840.
COMBO: Clip = _once(
    (70, -0.2, {"windup": 0.35}),
    (70, -0.5, {"windup": 0.75}),
    (80, -0.4, {"windup": 1}),
    (100, -0.1, {"windup": 1.1}),
    (40, 1, {"windup": 0.3, "strike": 0.7, "smear": 1}),
    (70, 0.8, {"strike": 1.08, "smear": 0.8}),
    (110, 0.1, {"strike": 1, "smear": 0.3}),
    (120, -0.4, {"strike": 0.95, "guard": 0.15}),
    (140, -0.3, {"strike": 1.05, "guard": 0.3}),
    (40, 0.9, {"strike": 0.35, "rise": 0.65, "smear": 1}),
    (70, 1, {"rise": 1.08, "smear": 0.8}),
    (120, 0.3, {"rise": 1, "smear": 0.3}),
    (90, -0.4, {"rise": 0.6}),
    (80, -0.2, {"rise": 0.2}),
)

# The frames on which blows land and spells leave, as the user data of the clips' tags.
CUES = {"attack": "cue 4", "cast": "cue 4", "guard": "cue 2", "combo": "cue 5 10"}
