"""A persona's picture: a small mosaic in its colour, laid out by its handle."""

from hashlib import sha256
from io import BytesIO
from itertools import permutations, product

from PIL import Image, ImageDraw, ImageOps

SIZE = 256
SCALE = 4  # Pillow draws without anti-aliasing, so the picture is drawn large and scaled down.
TILE = 160  # Four across keep the mosaic's corners inside Discord's round crop.
WHITES = (255, 190, 120)
SHAPES = 5


def avatar(handle: str, colour: str) -> bytes:
    """A 256-pixel PNG that is the same for the same handle and colour."""
    quarter = _quarter(sha256(handle.encode()).digest())
    mask = Image.new("L", (SIZE * SCALE, SIZE * SCALE))
    corner = (mask.width - 4 * TILE) // 2
    # Mirrored, never turned: four turns of a random shape can make a hooked cross.
    for reflect in (ImageOps.mirror, ImageOps.flip, ImageOps.mirror, ImageOps.flip):
        mask.paste(quarter, (corner, corner))
        mask = reflect(mask)
    picture = Image.new("RGB", (SIZE, SIZE), colour)
    picture.paste("white", mask=mask.reduce(SCALE))
    png = BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def _quarter(digest: bytes) -> Image.Image:
    """Four tiles, as the strength of white at each point: one of 960,000 patterns."""
    quarter = Image.new("L", (2 * TILE, 2 * TILE))
    whites = list(permutations(WHITES))[digest[0] % 6]
    for index, (column, row) in enumerate(product((0, 1), repeat=2)):
        shape, turns = digest[1 + index] % SHAPES, digest[5 + index] % 4
        tile = _tile(shape, whites[column + row]).rotate(90 * turns)
        quarter.paste(tile, (column * TILE, row * TILE))
    return quarter


def _tile(shape: int, white: int) -> Image.Image:
    tile = Image.new("L", (TILE, TILE))
    draw = ImageDraw.Draw(tile)
    if shape == 0:
        draw.ellipse((-TILE, -TILE, TILE, TILE), white)
    elif shape == 1:
        draw.polygon([(0, 0), (TILE, 0), (0, TILE)], white)
    elif shape == 2:
        draw.ellipse((0, 0, TILE, TILE), white)
        draw.rectangle((0, 0, TILE / 2, TILE / 2), white)
    elif shape == 3:
        draw.ellipse((-TILE, -TILE, TILE, TILE), outline=white, width=TILE // 2)
    else:
        draw.ellipse((0, -TILE / 2, TILE, TILE / 2), white)
    return tile
