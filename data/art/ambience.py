"""The sample's ambience: one loop for each background."""

import random
from collections.abc import Callable

import numpy as np

from kit.instruments import RATE, Samples, bell, clock, gate, hiss
from kit.score import Loop

SECONDS = 18


def _air(loop: Loop, low: float, high: float, level: float, gusts: int) -> None:
    """A band of noise on each side, which swells `gusts` times in the loop."""
    turn = 2 * np.pi * clock(SECONDS) / SECONDS
    for side in (-1, 1):
        swell = np.exp(0.55 * np.sin(gusts * turn + 0.5 * side + low) + 0.3 * np.sin((2 * gusts + 1) * turn + high))
        loop.add(0, level * swell * hiss(loop.count, low, high, round(low) + side), 0.8 * side, 0)


def _call(seconds: float, pitch: float, glide: float, pulses: float = 0, edge: float = 0) -> Samples:
    """A creature's note, broken into `pulses` a second. `edge` makes it hoarse."""
    t = clock(seconds)
    angle = 2 * np.pi * np.cumsum(pitch * glide ** (t / seconds)) / RATE
    sound: Samples = np.sin(angle + edge * np.sin(angle)) * np.cos(np.pi * pulses * t) ** 4
    return sound * gate(t, seconds / 5, seconds / 2)


def marsh() -> Samples:
    """Low wind in the reeds, frogs and drips."""
    loop, chance = Loop(SECONDS), random.Random(1)
    _air(loop, 90, 380, 0.07, 2)
    _air(loop, 1500, 3500, 0.012, 3)
    for pitch, pan, starts in ((190, -0.6, (1, 1.6, 8.2, 8.8, 9.4)), (270, 0.5, (3.9, 4.3, 12.5, 15.6, 16))):
        for start in starts:
            loop.add(start, 0.5 * _call(0.3, pitch, 1.2, 26, 2.5), pan, 0.5)
    for _ in range(9):
        loop.add(chance.uniform(0, SECONDS), 0.2 * _call(0.05, chance.uniform(600, 1100), 2), chance.uniform(-1, 1), 1)
    return loop.mix(-31)


def wood() -> Samples:
    """Leaves, crickets and an owl."""
    loop, chance = Loop(SECONDS), random.Random(2)
    _air(loop, 120, 420, 0.05, 1)
    _air(loop, 900, 3000, 0.02, 2)
    for pitch, pan, count in ((3900, -0.7, 23), (4400, 0.6, 17)):
        for chirp in range(count):
            if chance.random() < 0.75:
                loop.add(chirp * SECONDS / count, 0.09 * _call(0.16, pitch, 1, 28), pan)
    for start, seconds in ((5, 0.45), (6.1, 0.14), (6.4, 0.8)):
        loop.add(start, 0.3 * _call(seconds, 392, 0.9, edge=0.2), 0.35, 1.2)
    return loop.mix(-31)


def town() -> Samples:
    """An empty street: a draught, a brazier, a creaking sign and a far bell."""
    loop, chance = Loop(SECONDS), random.Random(3)
    _air(loop, 80, 300, 0.07, 1)
    _air(loop, 560, 680, 0.02, 3)
    for seed in range(70):
        t = clock(0.03)
        crackle = hiss(len(t), 1200, 5000, seed) * np.exp(-t / 0.004) * gate(t, 0.0005, 0.01)
        loop.add(chance.uniform(0, SECONDS), chance.uniform(0.05, 0.3) * crackle, -0.5, 0.2)
    for start, glide in ((3, 1.25), (4.1, 0.8), (14, 1.2)):
        loop.add(start, 0.07 * _call(0.6, 520, glide, 45, 3), 0.6, 0.6)
    loop.add(8, 0.22 * bell(220, 2), 0.2, 1.5)
    return loop.mix(-31)


def beacon() -> Samples:
    """The top of the lighthouse: surf far below, and a gale in the railings."""
    loop = Loop(SECONDS)
    _air(loop, 50, 240, 0.15, 3)
    _air(loop, 420, 470, 0.07, 2)
    _air(loop, 640, 690, 0.04, 1)
    for wave, (start, pan) in enumerate(((0.5, -0.4), (6.8, 0.4), (12.2, 0))):
        t = clock(7)
        loop.add(start, 0.45 * hiss(len(t), 250, 2400, wave) * gate(t, 1.6, 5.4) ** 2, pan, 0.6)
    return loop.mix(-29)


AMBIENCE: dict[str, Callable[[], Samples]] = {
    "marsh_air": marsh,
    "wood_air": wood,
    "town_air": town,
    "beacon_air": beacon,
}
