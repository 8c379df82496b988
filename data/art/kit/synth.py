"""A small synthesiser. A sound is a list of samples from -1 to 1."""

import math
import random
import struct
import wave
from pathlib import Path

RATE = 22050
Sound = list[float]
Timbre = tuple[tuple[float, float], ...]  # Each partial's multiple of the pitch, and its loudness.

PURE: Timbre = ((1, 1),)
REED: Timbre = ((1, 1), (2, 0.5), (3, 0.4), (4, 0.2), (5, 0.15))
CHIME: Timbre = ((1, 1), (2, 0.3), (4.02, 0.15))
METAL: Timbre = ((1, 1), (1.51, 0.5), (2.76, 0.6), (4.1, 0.3), (5.4, 0.2))


def _envelope(t: float, attack: float) -> float:
    return t / attack if t < attack else (1 - (t - attack) / (1 - attack)) ** 3


def tone(seconds: float, pitch: float, timbre: Timbre = PURE, glide: float = 1, attack: float = 0.01) -> Sound:
    """A note that slides to `glide` times its pitch, and peaks after the share `attack` of its length."""
    count, angle, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        t = i / count
        angle += math.tau * pitch * glide**t / RATE
        partials = sum(level * (1 - t) ** (ratio - 1) * math.sin(angle * ratio) for ratio, level in timbre)
        samples.append(partials * _envelope(t, attack) / 2)
    return samples


def noise(seconds: float, start: float, end: float, attack: float = 0.02) -> Sound:
    """A rush of air whose band sweeps from `start` to `end` hertz."""
    chance = random.Random(round(start + end))
    count, low, band, samples = int(seconds * RATE), 0.0, 0.0, []
    for i in range(count):
        t = i / count
        tuning = 2 * math.sin(math.pi * start * (end / start) ** t / RATE)
        low += tuning * band
        band += tuning * (chance.uniform(-1, 1) - low - 0.7 * band)
        samples.append(band * _envelope(t, attack))
    return samples


def together(*layers: tuple[float, Sound]) -> Sound:
    """Mixes sounds, each from its own start in seconds."""
    mixed = [0.0] * max(int(start * RATE) + len(sound) for start, sound in layers)
    for start, sound in layers:
        for i, sample in enumerate(sound, int(start * RATE)):
            mixed[i] += sample
    return mixed


def tune(step: float, seconds: float, timbre: Timbre, *semitones: int) -> Sound:
    """Notes `step` seconds apart, counted in semitones from the A above middle C."""
    return together(*((i * step, tone(seconds, 440 * 2 ** (n / 12), timbre)) for i, n in enumerate(semitones)))


def write(path: Path, sound: Sound, peak: float = 0.55) -> None:
    """Writes a 16-bit mono WAV with a little room about it."""
    room = together((0, sound), (0.043, [s * 0.2 for s in sound]), (0.097, [s * 0.1 for s in sound]))
    gain = 32767 * peak / max(abs(s) for s in room)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(room)}h", *(round(s * gain) for s in room)))
