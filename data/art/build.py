"""Rebuilds the pictures and sounds of the std and sample packs, and the theme of the duel.

Usage: /usr/bin/python3 data/art/build.py [NAME...]
A NAME is an actor, a background, a piece of music, an ambience, or one of cards, icons, rooms, events, effects,
poster and sounds. With none, everything is built.
Needs the Debian packages python3-pil, python3-numpy, librsvg2-bin, pngquant and ffmpeg.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

import effects
import events
import icons
import poster
import sounds
from actors import ENEMIES, HEROES
from ambience import AMBIENCE
from cards import CARDS, staging
from kit import score, sheet, synth
from kit.pose import CLIPS, COMBO
from kit.svg import at
from music import MUSIC
from scenes import SCENES

DATA = Path(__file__).resolve().parent.parent
SAMPLE = DATA / "sample" / "assets"
STD = DATA / "std" / "assets"
DUEL = DATA / "duel" / "assets"
SCALE = 1.5  # Sheet pixels to one stage pixel.
CANVAS = (720, 540)  # Holds any actor in any pose.
OUTLINE = 4  # Room under the feet for their ink.


def build_actor(name: str) -> None:
    """Writes an actor's sheet, on the smallest frame that keeps its feet at the bottom centre."""
    rig = (HEROES | ENEMIES)[name]
    clips = CLIPS | {"combo": COMBO} if name in HEROES else CLIPS
    width, height = CANVAS
    middle = width // 2
    bodies = [at(middle, height - OUTLINE, rig(pose), size=SCALE) for clip in clips.values() for _, pose in clip]
    images = sheet.rasterise_all(width, height, bodies)
    bounds = [edges for image in images if (edges := image.getchannel("A").getbbox())]
    reach = max(max(middle - left, right - middle) for left, _, right, _ in bounds)
    frame = (middle - reach, min(top for _, top, _, _ in bounds), middle + reach, height)
    if frame[0] == 0 or frame[1] == 0:
        sys.exit(f"error: a pose of {name} reaches the edge of the {width} by {height} canvas")
    sheet.write_clips(SAMPLE / "actors" / f"{name}.json", [image.crop(frame) for image in images], clips)


def build_background(name: str) -> None:
    """Writes a background at 1920 by 1080."""
    image = sheet.rasterise(1920, 1080, at(0, 0, SCENES[name](), size=SCALE))
    sheet.save(image.convert("RGB"), SAMPLE / "backgrounds" / f"{name}.png", dither=1)


def build_icons() -> None:
    """Writes both packs' icon sheets."""
    orb = {"energy": sheet.rasterise(icons.ORB_SIZE, icons.ORB_SIZE, icons.ENERGY_ORB)}
    squares = partial(sheet.rasterise_named, icons.SIZE, icons.SIZE)
    sheet.write_pictures(STD / "icons.json", squares(icons.pictures(icons.STD)) | orb)
    sheet.write_pictures(SAMPLE / "icons.json", squares(icons.pictures(icons.SAMPLE)))


def build_rooms() -> None:
    """Writes the icons of std's rooms."""
    sheet.write_pictures(STD / "rooms.json", sheet.rasterise_named(icons.SIZE, icons.SIZE, icons.pictures(icons.ROOMS)))


def build_events() -> None:
    """Writes each event's picture: its figures, over a part of a background that is already built."""
    for name, (background, left, figures) in events.EVENTS.items():
        view = [round(edge * SCALE) for edge in (left, events.TOP, left + events.WIDTH, events.TOP + events.HEIGHT)]
        image = Image.open(SAMPLE / "backgrounds" / f"{background}.png").convert("RGBA")
        image = image.crop((view[0], view[1], view[2], view[3]))
        ground = at(image.width / 2, (events.GROUND - events.TOP) * SCALE, figures, size=SCALE)
        image.alpha_composite(sheet.rasterise(image.width, image.height, ground))
        sheet.save(image.convert("RGB"), SAMPLE / "events" / f"{name}.png", dither=0.5)


def build_cards() -> None:
    """Writes the sheet of card pictures."""
    sheet.write_pictures(SAMPLE / "cards.json", sheet.rasterise_named(staging.WIDTH, staging.HEIGHT, CARDS))


def build_effects() -> None:
    """Writes the sheet of projectiles and particles."""
    sheet.write_pictures(SAMPLE / "effects.json", sheet.rasterise_named(effects.SIZE, effects.SIZE, effects.EFFECTS))


def build_poster() -> None:
    """Writes the pictures of the duel's theme, its icons and its background."""
    size = poster.SCALE
    drawn = {
        name: sheet.rasterise(width * size, height * size, at(0, 0, body, size=size))
        for name, (width, height, body) in poster.PICTURES.items()
    }
    sheet.write_pictures(DUEL / "theme.json", drawn)
    side = poster.ICON_SIZE * 3
    marks = {name: at(0, 0, body, size=3) for name, body in poster.ICONS.items()}
    sheet.write_pictures(DUEL / "icons.json", sheet.rasterise_named(side, side, marks))
    ring = sheet.rasterise(1920, 1080, at(0, 0, poster.ring(), size=SCALE))
    sheet.save(ring.convert("RGB"), DUEL / "background.png", colours=32)


def build_sounds() -> None:
    """Writes both packs' sounds."""
    for folder, made in ((STD, sounds.std()), (SAMPLE, sounds.sample())):
        for name, sound in made.items():
            synth.write(folder / "sounds" / f"{name}.wav", sound, sounds.PEAKS.get(name, 0.55))


def build_loop(name: str) -> None:
    """Writes a piece of music or an ambience."""
    score.write(SAMPLE / "music" / f"{name}.ogg", (MUSIC | AMBIENCE)[name](), quality=2 if name in MUSIC else 0)


JOBS: dict[str, Callable[[], None]] = {
    **{name: partial(build_actor, name) for name in HEROES | ENEMIES},
    **{name: partial(build_background, name) for name in SCENES},
    **{name: partial(build_loop, name) for name in MUSIC | AMBIENCE},
    "cards": build_cards,
    "effects": build_effects,
    "events": build_events,
    "icons": build_icons,
    "poster": build_poster,
    "rooms": build_rooms,
    "sounds": build_sounds,
}


def main(names: list[str]) -> None:
    """Runs the named jobs, or all of them."""
    if unknown := [name for name in names if name not in JOBS]:
        sys.exit(f"error: nothing is called {', '.join(unknown)}; the names are {', '.join(JOBS)}")
    for name in names or JOBS:
        print(name, flush=True)
        JOBS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
