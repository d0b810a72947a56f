"""Cuts the wide letters out of Fusion Pixel 10px into wide.bin, which src/scene/wide_font.rs reads.

    npm pack @fontsource/fusion-pixel-10px-proportional-sc@5.3.0 && tar xf fontsource-*.tgz
    pip install fonttools brotli pillow
    python make.py package/files/*.woff2

The file starts with one bit for each character up to U+FFFF, lowest bit first, set if it is drawn.
Each that is then has ten rows of ten bits, top row and lowest bit first, in 13 bytes.
"""

import sys
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

SIDE = 10
BASELINE = 8
# Geometric shapes; then CJK punctuation, kana, Han and Hangul; then the full-width forms.
RANGES = [range(0x25A0, 0x2600), range(0x3000, 0xD7A4), range(0xFF01, 0xFFE7)]


def cut(font: ImageFont.FreeTypeFont, character: str) -> bytes:
    picture = Image.new("1", (SIDE, SIDE))
    ImageDraw.Draw(picture).text((0, BASELINE), character, 1, font, anchor="ls")
    bits = sum(bool(picture.getpixel((at % SIDE, at // SIDE))) << at for at in range(SIDE * SIDE))
    return bits.to_bytes(13, "little")


def main(source: str) -> None:
    font = ImageFont.truetype(source, SIDE)
    codes = sorted(code for code in TTFont(source).getBestCmap() if any(code in it for it in RANGES))
    index = sum(1 << code for code in codes).to_bytes(0x10000 // 8, "little")
    glyphs = b"".join(cut(font, chr(code)) for code in codes)
    Path(__file__).with_name("wide.bin").write_bytes(index + glyphs)


if __name__ == "__main__":
    main(sys.argv[1])
