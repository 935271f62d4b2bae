"""Whether the profiles' English encoders can read a user's texts."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import regex

from clustermark.encoders.word_cutting import cut_words

MULTILINGUAL_ENCODER = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
_ENGLISH_ENCODERS = (
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/distilbert-base-nli-stsb-mean-tokens",
)
_LATIN = regex.compile(r"\p{Latin}")
_OTHER_SCRIPT = regex.compile(r"[[\p{L}\p{Extended_Pictographic}]--\p{Latin}]", regex.VERSION1)
_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 1000, 500
# Jargon and names make up to 2% of the benchmark's English texts look foreign, and any one of a few texts may.
_FOREIGN_SHARE, _FEWEST_FOREIGN = 0.05, 3
_KNOWN_SHARE = 0.7
_LOG_ODDS = 10


def is_english_encoder(location: str) -> bool:
    return location.partition("@")[0] in _ENGLISH_ENCODERS


def need_another_encoder(texts: Sequence[str], english_tokenizer: Any) -> bool:
    """Whether 5% or more are in another script or language, or mostly emoji."""
    sample = [text[:_SAMPLE_CHARACTERS] for text in texts[:: max(1, len(texts) // _SAMPLE_TEXTS)]]
    enough = max(_FOREIGN_SHARE * len(sample), min(_FEWEST_FOREIGN, len(sample) / 2), 1)
    latin = [text for text in sample if not _is_in_another_script(text)]
    foreign = len(sample) - len(latin)
    suspects = [text for text in latin if _has_unknown_words(text, english_tokenizer)]
    if foreign < enough <= foreign + len(suspects):
        foreign += sum(map(_is_in_another_language, suspects))
    return foreign >= enough


def _is_in_another_script(text: str) -> bool:
    # One Chinese character says as much as several letters.
    return not text.isascii() and 3 * len(_OTHER_SCRIPT.findall(text)) > len(_LATIN.findall(text))


def _has_unknown_words(text: str, tokenizer: Any) -> bool:
    tokens = tokenizer.convert_tokens_to_ids([word for word in cut_words(text) if word.isalpha()])
    return sum(token != tokenizer.unk_token_id for token in tokens) < _KNOWN_SHARE * len(tokens)


def _is_in_another_language(text: str) -> bool:
    log_likelihoods = dict(_identifier().rank(text.lower()))
    return max(log_likelihoods.values()) - log_likelihoods["en"] > _LOG_ODDS


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

    return LanguageIdentifier.from_model_file(MODEL_FILE)
