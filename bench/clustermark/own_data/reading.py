"""How much of a user's texts an encoder takes in."""

import logging
from collections.abc import Sequence

from clustermark.encoders.text import TextEncoder

_log = logging.getLogger(__name__)
_BATCH = 2048


def count_readings(texts: Sequence[str], encoder: TextEncoder) -> int:
    """How many of the texts differ to the encoder. Warns of those that it cannot read whole."""
    tokenizer, limit = encoder.tokenizer, encoder.max_tokens
    room = limit - tokenizer.num_special_tokens_to_add()
    readings, too_long, unknown = set(), 0, 0
    for start in range(0, len(texts), _BATCH):
        part = list(texts[start : start + _BATCH])
        for tokens in tokenizer(part, add_special_tokens=False, truncation=True, max_length=limit + 1)["input_ids"]:
            readings.add(hash(tuple(tokens[:room])))
            too_long += len(tokens) > room
            unknown += 2 * tokens.count(tokenizer.unk_token_id) >= len(tokens)
    if too_long:
        _log.warning("the encoder reads only the first %d tokens of %d of the %d texts", limit, too_long, len(texts))
    if unknown:
        _log.warning("the encoder knows few or none of the characters in %d of the %d texts", unknown, len(texts))
    return len(readings)
