"""The fonts of a PDF, which are those of the computer that makes it, and what they cannot draw."""

from collections.abc import Iterator
from functools import cache

import typst

from decisions.method.errors import InputError

# Typst's words for a character that no font has.
UNDRAWN = "could not be displayed"

# Linux's, Windows's and then a Mac's. Typst looks through all others for what these lack.
_LATIN = "Noto Sans", "Segoe UI", "Helvetica Neue", "Arial"
_ARABIC = "Noto Sans Arabic", "Geeza Pro"
_CHINESE = "Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"
PREFERRED = {"latin": _LATIN, "others": (*_CHINESE, *_ARABIC, "DejaVu Sans")}
# With these there is nothing more that we could ask anyone to install.
_ADVISED = {"Noto Sans", "Noto Sans Arabic", "Noto Sans CJK SC"}
_SAMPLE = b"""#set document(title: "-", date: datetime(year: 2000, month: 1, day: 1))
#sys.inputs.letters"""


@cache
def installed() -> typst.Fonts:
    return typst.Fonts()


def stand_ins(text: str) -> dict[int, str]:
    """For `str.translate`: the number of each character that cannot be drawn, such as an emoji.

    Letters are refused where installing a font would bring them. Otherwise one rare sign in one
    expert's words would keep everyone from having the file.
    """
    codes = {}
    for sign in _undrawn(sorted({each for each in set(text) if not each.isascii()})):
        if sign.isalpha() and not _ADVISED.issubset(installed().families()):
            raise refusal()
        codes[ord(sign)] = f"[U+{ord(sign):04X}]"
    return codes


def refusal() -> InputError:
    # So that the next try finds whatever has been installed by then.
    installed.cache_clear()
    return InputError(
        "This PDF cannot be made, because the computer that makes it has no font for some of its "
        "letters. Use the HTML version, which needs none. Or install Noto Sans, Noto Sans Arabic "
        "and Noto Sans CJK there (on Debian or Ubuntu, fonts-noto-core and fonts-noto-cjk), and "
        "try again."
    )


def _undrawn(signs: list[str]) -> Iterator[str]:
    """By halves, since Typst reports only the first."""
    try:
        typst.compile(
            _SAMPLE,
            font_paths=installed(),
            sys_inputs={"letters": " ".join(signs)},
            pdf_standards=["a-2b"],
        )
    except typst.TypstError as error:
        if middle := len(signs) // 2:
            yield from _undrawn(signs[:middle])
            yield from _undrawn(signs[middle:])
        elif UNDRAWN in error.message:
            yield from signs
