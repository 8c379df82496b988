"""Arranges notes into a stereo loop. Whatever rings past the end, the echo too, sounds at the start."""

import random
import subprocess
from pathlib import Path

import numpy as np

from kit.instruments import RATE, Instrument, Samples, clock, hiss

STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
CHORDS = {"": (0, 4, 7), "m": (0, 3, 7), "sus": (0, 5, 7), "dim": (0, 3, 6)}


def _step(name: str) -> tuple[int, str]:
    """The semitones above C of the note with which `name` starts, and the rest of it."""
    shift = {"#": 1, "b": -1}.get(name[1:2], 0)
    return STEPS[name[0]] + shift, name[1 + abs(shift) :]


def key_of(note: str) -> int:
    """The MIDI number of a note such as G#4."""
    step, octave = _step(note)
    return step + 12 * (int(octave) + 1)


class Loop:
    """Some seconds of stereo sound whose end joins its start."""

    def __init__(self, seconds: float) -> None:
        self.count = round(seconds * RATE)
        self.dry = np.zeros((2, self.count))
        self.wet = np.zeros((2, self.count))

    def add(self, start: float, sound: Samples, pan: float = 0, echo: float = 0.3) -> None:
        """Mixes a sound in. `pan` runs from -1 at the left to 1 at the right."""
        places = (round(start * RATE) + np.arange(len(sound))) % self.count
        for side, gain in enumerate((np.cos((pan + 1) * np.pi / 4), np.sin((pan + 1) * np.pi / 4))):
            self.dry[side, places] += sound * gain
            self.wet[side, places] += sound * gain * echo

    def mix(self, decibels: float) -> Samples:
        """The loop in a hall, at this mean level below full scale."""
        t = clock(3)
        mixed = self.dry.copy()
        for side in (0, 1):
            hall = hiss(len(t), 150, 3500, 10 + side) * np.exp(-t / 0.38) * np.clip((t - 0.015) / 0.03, 0, 1)
            response = np.fft.rfft(hall / np.sqrt(np.sum(hall**2)), self.count)
            mixed[side] += np.fft.irfft(np.fft.rfft(self.wet[side]) * response, self.count)
        mixed -= mixed.mean(axis=1, keepdims=True)
        limited: Samples = 0.8 * np.tanh(mixed * 10 ** (decibels / 20) / mixed.std() / 0.8)
        return limited


class Score(Loop):
    """A loop in bars, with one chord to a bar. Bars count from 0."""

    def __init__(self, tempo: float, beats: float, chords: str) -> None:
        self.beat, self.beats, self.chords = 60 / tempo, beats, chords.split()
        self.chance = random.Random(chords)
        super().__init__(len(self.chords) * beats * self.beat)

    def _note(self, voice: "Voice", bar: int, beat: float, length: float, key: int) -> None:
        # A player leans on the first beat, and is never quite even.
        level = voice.level * (1 if beat == 0 else 0.85) * self.chance.uniform(0.9, 1.05)
        start = (bar * self.beats + beat) * self.beat + self.chance.uniform(0, 0.007)
        sound = voice.instrument(440 * 2 ** ((key - 69) / 12), length * self.beat)
        self.add(start, sound * level, voice.pan, voice.echo)

    def tune(self, voice: "Voice", first_bar: int, text: str, octaves: int = 0) -> None:
        """Plays notes such as "A4:1.5 r:.5 C5 | ...". A length is in beats, 1 if left out, and r is a rest."""
        for bar, notes in enumerate(text.split("|"), first_bar):
            beat = 0.0
            for note in notes.split():
                name, _, written = note.partition(":")
                length = float(written or 1)
                if name != "r":
                    self._note(voice, bar, beat, length, key_of(name) + 12 * octaves)
                beat += length
            if beat != self.beats:
                raise ValueError(f"bar {bar} has {beat} beats: {notes}")

    def figure(self, voice: "Voice", bars: range, lowest: str, pattern: str) -> None:
        """Spreads a pattern over each bar's chord, whose root is the first at or above `lowest`.

        A digit counts up the chord's notes from the root, "-" holds the one before and "." rests.
        """
        step = self.beats / len(pattern)
        for bar in bars:
            root, kind = _step(self.chords[bar])
            root = key_of(lowest) + (root - key_of(lowest)) % 12
            for place, sign in enumerate(pattern):
                if sign.isdigit():
                    rest = pattern[place + 1 :]
                    octave, degree = divmod(int(sign), 3)
                    length = step * (1 + len(rest) - len(rest.lstrip("-")))
                    self._note(voice, bar, place * step, length, root + CHORDS[kind][degree] + 12 * octave)

    def pad(self, voice: "Voice", bars: range, lowest: str) -> None:
        """Holds each bar's chord within one octave, so that each line moves by the smallest step."""
        for bar in bars:
            root, kind = _step(self.chords[bar])
            for interval in CHORDS[kind]:
                self._note(voice, bar, 0, self.beats, key_of(lowest) + (root + interval - key_of(lowest)) % 12)

    def rhythm(self, voice: "Voice", bars: range, note: str, pattern: str) -> None:
        """Strikes one note at each "x" of a bar's pattern."""
        for bar in bars:
            for place, sign in enumerate(pattern):
                if sign == "x":
                    self._note(voice, bar, place * self.beats / len(pattern), 1, key_of(note))


class Voice:
    """An instrument and its place in the mix."""

    def __init__(self, instrument: Instrument, level: float, pan: float = 0, echo: float = 0.45) -> None:
        self.instrument, self.level, self.pan, self.echo = instrument, level, pan, echo


def write(path: Path, sound: Samples, quality: int) -> None:
    """Writes stereo Ogg Vorbis. The same samples give the same bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    source = ["-f", "f32le", "-ar", str(RATE), "-ac", "2", "-i", "-"]
    encoding = ["-c:a", "libvorbis", "-q:a", str(quality), "-fflags", "+bitexact", "-flags", "+bitexact"]
    command = ["ffmpeg", "-loglevel", "error", "-y", *source, *encoding, str(path)]
    subprocess.run(command, input=sound.T.astype("<f4").tobytes(), check=True)
