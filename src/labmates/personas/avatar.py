"""A persona's picture: a small mosaic in its colour, laid out by its handle."""

from hashlib import sha256
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw

SIZE = 256
# Pillow draws without anti-aliasing, so the picture is drawn large and scaled down.
SCALE = 4
GRID = 4
TILE = 160  # The mosaic's corners stay inside Discord's round crop.
TINTS = (1.0, 0.72, 0.42)
SHAPES = 5


def avatar(handle: str, colour: str) -> bytes:
    """A 256-pixel PNG that is the same for the same handle and colour."""
    picture = Image.new("RGB", (SIZE * SCALE, SIZE * SCALE), colour)
    quarter = _quarter(sha256(handle.encode()).digest())
    mask = Image.new("L", picture.size)
    corner = (picture.width - GRID * TILE) // 2
    for _ in range(4):
        mask.paste(quarter, (corner, corner))
        mask = mask.transpose(Image.Transpose.ROTATE_90)
    picture.paste(ImageColor.getrgb("white"), mask=mask)
    png = BytesIO()
    picture.reduce(SCALE).save(png, "PNG")
    return png.getvalue()


def _quarter(digest: bytes) -> Image.Image:
    """Four tiles, as the strength of white at each point."""
    quarter = Image.new("L", (2 * TILE, 2 * TILE))
    for index in range(4):
        shape, turn, tint = digest[3 * index : 3 * index + 3]
        tile = _tile(shape % SHAPES, round(255 * TINTS[tint % len(TINTS)])).rotate(90 * (turn % 4))
        quarter.paste(tile, (index % 2 * TILE, index // 2 * TILE))
    return quarter


def _tile(shape: int, white: int) -> Image.Image:
    tile = Image.new("L", (TILE, TILE))
    draw = ImageDraw.Draw(tile)
    if shape == 0:
        draw.ellipse((-TILE, -TILE, TILE, TILE), white)
    elif shape == 1:
        draw.polygon([(0, 0), (TILE, 0), (0, TILE)], white)
    elif shape == 2:
        draw.rounded_rectangle(
            (0, 0, TILE, TILE), TILE * 0.49, white, corners=(False, True, True, True)
        )
    elif shape == 3:
        draw.ellipse((-TILE, -TILE, TILE, TILE), outline=white, width=TILE // 2)
    else:
        draw.ellipse((0, -TILE / 2, TILE, TILE / 2), white)
    return tile
