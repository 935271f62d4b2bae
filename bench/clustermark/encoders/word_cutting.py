"""Cutting a text into words, in any script."""

import re
from collections.abc import Callable, Sequence

import regex

_ALPHANUMERIC_RUN = re.compile(r"\w+")
# Vowel signs, accents and joiners are part of a word, which `re` does not know.
_WORD = regex.compile(r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}_\u200c\u200d]*")
# Chinese, Japanese, Thai, Lao, Khmer and Burmese put no spaces between words.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]")
_JOINED = regex.compile(r"\p{L}[\p{M}\u200c\u200d]")
_STRAY_SHARE = 0.01


def cut_words(text: str) -> list[str]:
    """The words of `text`, in lower case. Scripts without spaces are cut by ICU's dictionaries."""
    if text.isascii():
        return _alphanumeric_runs(text)  # The same words, sooner.
    words: list[str] = []
    for run in _WORD.findall(text.lower()):
        if _UNSPACED.search(run):
            from icu4py.breakers import WordBreaker

            words += WordBreaker(run, "und")
        else:
            words.append(run)
    return words


def _alphanumeric_runs(text: str) -> list[str]:
    return _ALPHANUMERIC_RUN.findall(text.lower())


# A saved model names its own, because its weights belong to those words.
CUTTINGS: dict[str, Callable[[str], list[str]]] = {"alphanumeric": _alphanumeric_runs, "unicode": cut_words}


def cutting_for(texts: Sequence[str]) -> str:
    """Runs of letters and digits serve unless over 1% of the texts need more, so a stray quotation needs no ICU."""
    others = (text.lower() for text in texts if not text.isascii())
    in_need = sum(bool(_UNSPACED.search(text) or _JOINED.search(text)) for text in others)
    return "unicode" if in_need > _STRAY_SHARE * len(texts) else "alphanumeric"
