"""The instruments of the music. Each turns a pitch in hertz and a length in seconds into samples."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 32000
Samples = NDArray[np.float64]
Instrument = Callable[[float, float], Samples]


def clock(seconds: float) -> Samples:
    """The time of each sample."""
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hiss(count: int, low: float, high: float, seed: int) -> Samples:
    """Noise between two pitches, with a mean power of 1. Its end joins its start."""
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(count))
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    noise: Samples = np.fft.irfft(spectrum / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 4), count)
    return noise / float(noise.std())


def gate(t: Samples, attack: float, release: float) -> Samples:
    """Rises from 0 at the start and falls to 0 at the end, so that nothing clicks."""
    shape: Samples = np.sin(np.pi / 2 * np.clip(t / attack, 0, 1)) * np.clip((t[-1] - t) / release, 0, 1) ** 2
    return shape


def _struck(pitch: float, seconds: float, partials: Iterable[tuple[float, float, float]]) -> Samples:
    """Each partial is a multiple of the pitch, a loudness, and the seconds in which it dies away."""
    t = clock(seconds)
    sound = np.zeros_like(t)
    for ratio, level, life in partials:
        if pitch * ratio < RATE * 0.4:
            sound += level * np.exp(-t / life) * np.sin(2 * np.pi * pitch * ratio * t)
    return sound * gate(t, 0.003, 0.08)


def _held(pitch: float, t: Samples, levels: Iterable[float], vibrato: float, speed: float = 5.2) -> Samples:
    """Harmonics with a vibrato that sets in slowly."""
    angle = 2 * np.pi * pitch * np.cumsum(1 + vibrato * np.clip(t / 0.5, 0, 1) * np.sin(2 * np.pi * speed * t)) / RATE
    sound = np.zeros_like(t)
    for harmonic, level in enumerate(levels, 1):
        if pitch * harmonic < RATE * 0.3:
            sound += level * np.sin(harmonic * angle + harmonic**2)
    return sound


@cache
def harp(pitch: float, seconds: float) -> Samples:
    """A plucked string that rings on."""
    return _struck(pitch, seconds + 1.2, ((n, abs(np.sin(n * 0.9)) / n**1.4, 0.8 / n**0.8) for n in range(1, 10)))


@cache
def lute(pitch: float, seconds: float) -> Samples:
    """A brighter string that is damped when its note ends."""
    return _struck(pitch, seconds + 0.1, ((n, abs(np.sin(n * 0.5)) / n, 0.4 / n**0.6) for n in range(1, 14)))


@cache
def bass(pitch: float, seconds: float) -> Samples:
    """A low plucked string."""
    return _struck(pitch, seconds + 0.06, ((n, 0.8 / n**1.2, 1.1 / n) for n in range(1, 9)))


@cache
def music_box(pitch: float, seconds: float) -> Samples:
    """A small steel tine."""
    return _struck(pitch, seconds + 1.6, ((1, 1, 0.7), (2, 0.15, 0.4), (4.02, 0.2, 0.15), (6.27, 0.08, 0.06)))


@cache
def bell(pitch: float, seconds: float) -> Samples:
    """A tower bell, with its minor third."""
    partials = ((0.5, 0.4, 2), (1, 0.6, 1.5), (1.19, 0.35, 1), (1.5, 0.15, 0.8), (2, 0.4, 0.7), (3.01, 0.2, 0.3))
    return _struck(pitch, seconds + 3, partials)


@cache
def flute(pitch: float, seconds: float) -> Samples:
    """A wooden flute, with some breath."""
    t = clock(seconds + 0.1)
    breath = hiss(len(t), pitch * 2, pitch * 5, round(pitch)) * (0.012 + 0.05 * np.exp(-t / 0.05))
    pipe = _held(pitch, t, (0.9, 0.25, 0.12, 0.03), 0.005)
    note: Samples = (pipe + breath) * gate(t, 0.05, 0.18) * np.exp(-t / 5)
    return note


@cache
def reed(pitch: float, seconds: float) -> Samples:
    """A shawm."""
    t = clock(seconds + 0.04)
    levels = (0.6, 0.35, 0.45, 0.15, 0.2, 0.06, 0.08, 0.03, 0.03)
    note: Samples = _held(pitch, t, levels, 0.004, 5.8) * gate(t, 0.02, 0.09) * (0.8 + 0.25 * np.exp(-t / 0.1))
    return note


@cache
def horn(pitch: float, seconds: float) -> Samples:
    """Brass, which grows brighter as it swells."""
    t = clock(seconds + 0.08)
    dull = _held(pitch, t, (0.7, 0.4, 0.15), 0.002)
    bright = _held(pitch * 1.002, t, (0.4 / n**0.8 * (n > 1) for n in range(1, 13)), 0.002)
    return (dull + bright * gate(t, 0.14, 0.2)) * gate(t, 0.035, 0.14)


@cache
def strings(pitch: float, seconds: float) -> Samples:
    """Three bowed strings, a little out of tune with each other."""
    t = clock(seconds + 0.45)
    sound = np.zeros_like(t)
    for tuning, speed in ((0.9965, 4.6), (1, 5.3), (1.004, 5.9)):
        sound += _held(pitch * tuning, t, (0.45 / n**1.35 for n in range(1, 10)), 0.003, speed)
    return sound * gate(t, 0.35, 0.6)


@cache
def drum(pitch: float, _seconds: float) -> Samples:
    """A frame drum, whose pitch drops as the skin settles."""
    t = clock(0.5)
    skin = np.sin(2 * np.pi * pitch * np.cumsum(1 + 0.9 * np.exp(-t / 0.025)) / RATE) * np.exp(-t / 0.13)
    sound: Samples = (skin + 0.2 * hiss(len(t), 200, 1500, 1) * np.exp(-t / 0.015)) * gate(t, 0.001, 0.1)
    return sound


@cache
def snare(pitch: float, _seconds: float) -> Samples:
    """A tabor."""
    t = clock(0.25)
    sound: Samples = 0.4 * hiss(len(t), 900, 5500, 2) + 0.6 * np.sin(2 * np.pi * pitch * t) * np.exp(-t / 0.05)
    note: Samples = sound * np.exp(-t / 0.05) * gate(t, 0.001, 0.05)
    return note


@cache
def shaker(_pitch: float, _seconds: float) -> Samples:
    """Seeds in a gourd."""
    t = clock(0.1)
    note: Samples = 0.4 * hiss(len(t), 4000, 9000, 3) * np.exp(-t / 0.025) * gate(t, 0.008, 0.03)
    return note
