"""Turns SVG into pixels, and pixels into packed sprite sheets."""

import io
import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image

from kit.pose import CUES, Clip
from kit.shapes import box
from kit.svg import at, clip, document

_COLUMNS = 8
_GAP = 2


def rasterise(width: int, height: int, body: str) -> Image.Image:
    """Draws one picture."""
    svg = document(width, height, body).encode()
    png = subprocess.run(["rsvg-convert", "--unlimited"], input=svg, stdout=subprocess.PIPE, check=True).stdout
    return Image.open(io.BytesIO(png)).convert("RGBA")


def rasterise_all(width: int, height: int, bodies: Sequence[str]) -> list[Image.Image]:
    """Draws many pictures of one size in one run of the rasteriser."""
    corners = [(i % _COLUMNS * width, i // _COLUMNS * height) for i in range(len(bodies))]
    cells = [at(x, y, clip(box(0, 0, width, height), body)) for (x, y), body in zip(corners, bodies, strict=True)]
    grid = rasterise(_COLUMNS * width, corners[-1][1] + height, "".join(cells))
    return [grid.crop((x, y, x + width, y + height)) for x, y in corners]


def save(image: Image.Image, path: Path, dither: float = 0, colours: int = 256) -> None:
    """Writes a PNG with a palette."""
    path.parent.mkdir(parents=True, exist_ok=True)
    raw = io.BytesIO()
    image.save(raw, "PNG", compress_level=1)
    command = ["pngquant", "--strip", f"--floyd={dither}" if dither else "--nofs", str(colours), "-"]
    path.write_bytes(subprocess.run(command, input=raw.getvalue(), stdout=subprocess.PIPE, check=True).stdout)


def _shelve(sizes: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The top left corner for each size, laid in rows from the tallest down."""
    area = sum((w + _GAP) * (h + _GAP) for w, h in sizes)
    limit = next((side for side in (256, 512, 1024) if side * side > area * 1.1), 2048)
    corners = [(0, 0)] * len(sizes)
    x = y = bottom = _GAP
    for i in sorted(range(len(sizes)), key=lambda i: -sizes[i][1]):
        w, h = sizes[i]
        if x + w + _GAP > limit:
            x, y = _GAP, bottom
        corners[i] = (x, y)
        x, bottom = x + w + _GAP, max(bottom, y + h + _GAP)
    return corners


def _pack(images: Sequence[Image.Image]) -> tuple[Image.Image, list[dict[str, object]]]:
    """Trims and packs images. Returns the sheet, and each image's place in the exporters' common words."""
    bounds = [image.getchannel("A").getbbox() or (0, 0, 1, 1) for image in images]
    kept = [image.crop(edges) for image, edges in zip(images, bounds, strict=True)]
    corners = _shelve([part.size for part in kept])
    width = max(x + part.width for (x, _), part in zip(corners, kept, strict=True)) + _GAP
    height = max(y + part.height for (_, y), part in zip(corners, kept, strict=True)) + _GAP
    sheet = Image.new("RGBA", (width, height))
    places: list[dict[str, object]] = []
    for image, part, edges, (x, y) in zip(images, kept, bounds, corners, strict=True):
        sheet.paste(part, (x, y))
        places.append(
            {
                "frame": {"x": x, "y": y, "w": part.width, "h": part.height},
                "rotated": False,
                "trimmed": part.size != image.size,
                "spriteSourceSize": {"x": edges[0], "y": edges[1], "w": part.width, "h": part.height},
                "sourceSize": {"w": image.width, "h": image.height},
            }
        )
    return sheet, places


def _write(path: Path, sheet: Image.Image, frames: Mapping[str, object], extra: Mapping[str, object]) -> None:
    size = {"w": sheet.width, "h": sheet.height}
    meta: dict[str, object] = {
        "image": path.with_suffix(".png").name,
        "format": "RGBA8888",
        "size": size,
        "scale": "1",
        **extra,
    }
    rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(frame)}" for name, frame in frames.items())
    path.write_text(f'{{"frames": {{\n{rows}\n}},\n"meta": {json.dumps(meta)}}}\n')


def rasterise_named(width: int, height: int, bodies: Mapping[str, str]) -> dict[str, Image.Image]:
    """`rasterise_all`, keeping each picture's name."""
    return dict(zip(bodies, rasterise_all(width, height, list(bodies.values())), strict=True))


def write_pictures(path: Path, pictures: Mapping[str, Image.Image]) -> None:
    """Writes named pictures as a TexturePacker hash at `path`, with the PNG beside it."""
    sheet, places = _pack(list(pictures.values()))
    save(sheet, path.with_suffix(".png"), dither=0.6)
    _write(path, sheet, dict(zip(pictures, places, strict=True)), {})


def write_clips(path: Path, images: Sequence[Image.Image], clips: Mapping[str, Clip]) -> None:
    """Writes the frames of `clips`, in order, as a tagged Aseprite sheet at `path`."""
    sheet, places = _pack(images)
    frames: dict[str, object] = {}
    tags = []
    for name, steps in clips.items():
        tag: dict[str, object] = {
            "name": name,
            "from": len(frames),
            "to": len(frames) + len(steps) - 1,
            "direction": "forward",
        }
        tags.append(tag | {"data": CUES[name]} if name in CUES else tag)
        for i, (ms, _) in enumerate(steps):
            frames[f"{name}_{i}"] = places[len(frames)] | {"duration": ms}
    save(sheet, path.with_suffix(".png"), colours=160)
    _write(path, sheet, frames, {"frameTags": tags})
