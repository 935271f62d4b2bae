"""What each cluster is about: its keywords, its name and its typical members."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from clustermark.encoders.word_cutting import cut_words
from clustermark.own_data.languages import common_languages
from clustermark.own_data.phrases import with_phrases
from clustermark.own_data.rows import Rows

Keywords = dict[int, list[str]]
_KEYWORDS, _NAME_WORDS, _EXAMPLES = 6, 3, 3
_LONGEST_WORD = 40
_LEAST_RATIO = 1.5  # A word that is nearly as common elsewhere sets nothing apart.
_FEW_TEXTS = 100
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Description:
    number: int
    size: int
    keywords: list[str]
    examples: list[int]  # Rows, the most typical first.

    @property
    def name(self) -> str:
        return ", ".join(self.keywords[:_NAME_WORDS]) or f"Cluster {self.number}"


def find_keywords(texts: Sequence[str] | None, clusters: np.ndarray) -> Keywords:
    """The words and phrases that many of a cluster's texts hold, and few others.

    A saved model keeps them, so a word of one text alone, such as a name, is none. The exception is a cluster
    with no other keyword in a small collection.
    """
    members = _members(clusters)
    if not texts:
        return {number: [] for number in members}
    words, presence = word_presence(texts)
    everywhere = np.asarray(presence.sum(0)).ravel()
    keywords = {}
    for number, rows in members.items():
        columns, inside = np.unique(presence[rows].indices, return_counts=True)
        share = inside / len(rows)
        share_elsewhere = (everywhere[columns] - inside + 0.5) / (len(clusters) - len(rows) + 1)
        scores = share * np.log(share / share_elsewhere)
        is_fit = (share > _LEAST_RATIO * share_elsewhere) & (everywhere[columns] > 1)
        if not is_fit.any() and len(clusters) < _FEW_TEXTS:
            is_fit = (everywhere[columns] == 1) & np.array([not _DIGIT.search(word) for word in words[columns]], bool)
        best = (-scores[is_fit]).argsort(kind="stable")[: 2 * _KEYWORDS]  # Two may make one phrase.
        keywords[number] = words[columns[is_fit][best]].tolist()
    return {number: found[:_KEYWORDS] for number, found in with_phrases(keywords, texts, clusters).items()}


def word_presence(texts: Sequence[str]) -> tuple[np.ndarray, sparse.csr_matrix]:
    """The words that could describe something, and a (texts, words) matrix of which text holds which."""
    from clustermark.own_data.stop_words import stop_words  # Its libraries are slow to import.

    ignored = frozenset().union(*map(stop_words, common_languages(texts)))

    def telling_words(text: str) -> list[str]:
        return [word for word in cut_words(text) if word not in ignored and 1 < len(word) <= _LONGEST_WORD]

    vectoriser = CountVectorizer(analyzer=telling_words, binary=True)
    try:
        presence = vectoriser.fit_transform(texts)
    except ValueError:  # No text has a word.
        return np.array([]), sparse.csr_matrix((len(texts), 0))
    return vectoriser.get_feature_names_out(), presence


def describe(
    rows: Rows, clusters: np.ndarray, confidence: np.ndarray | None, keywords: Mapping[int, list[str]]
) -> list[Description]:
    """From the largest cluster down."""
    words, presence = word_presence(rows.texts or [])
    vectors = TfidfTransformer().fit_transform(presence) if len(words) else None
    descriptions = []
    for number, members in _members(clusters).items():
        if vectors is not None:
            typicality = vectors[members] @ np.asarray(vectors[members].mean(0)).ravel()
        else:
            typicality = np.zeros(len(members)) if confidence is None else confidence[members]
        distinct: dict[str, int] = {}
        for row in members[(-typicality).argsort(kind="stable")[:100]].tolist():
            distinct.setdefault(caption(rows, row), row)
        examples = list(distinct.values())[:_EXAMPLES]
        descriptions.append(Description(number, len(members), keywords.get(number, []), examples))
    return sorted(descriptions, key=lambda description: -description.size)


def caption(rows: Rows, row: int) -> str:
    """A row's text, or its file's name with that of the folder, or its number."""
    if rows.texts is not None:
        return rows.texts[row]
    if rows.pictures and isinstance(file := rows.pictures[row], Path):
        return "/".join(file.parts[-2:]).encode(errors="replace").decode()
    return f"row {row}"


def _members(clusters: np.ndarray) -> dict[int, np.ndarray]:
    order = clusters.argsort(kind="stable")
    numbers, starts = np.unique(clusters[order], return_index=True)
    groups = zip(numbers.tolist(), np.split(order, starts[1:]), strict=False)
    return {number: rows for number, rows in groups if number >= 0}
