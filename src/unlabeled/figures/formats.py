"""A figure travels through Quarto as one SVG that carries its phone layout in a comment."""

import base64
import re
import zlib

NARROW_BELOW_PX = 690  # in a narrower window, the wide layout's text would shrink below 12 px
_NARROW = re.compile(r"<!--narrow ([\w+/=]+)-->")


def join_layouts(wide: str, narrow: str) -> str:
    packed = base64.b64encode(zlib.compress(narrow.encode())).decode()
    return wide.replace("</svg>", f"<!--narrow {packed}--></svg>")


def split_layouts(svg: str) -> tuple[str, str | None]:
    found = _NARROW.search(svg)
    return _NARROW.sub("", svg), zlib.decompress(
        base64.b64decode(found[1])
    ).decode() if found else None
