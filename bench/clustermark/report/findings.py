"""Whether the papers reproduce: a fixed rule draws a verdict on each of their claims from the current records."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from clustermark.report.claims import Claim, Claims, PublishedScore, Side, Trial
from clustermark.report.outputs import Outputs
from clustermark.report.quoted_rows import ABOUT_BRACKETS
from clustermark.report.ranks import duel, families
from clustermark.report.statistics import FEWEST_SEEDS, RISK
from clustermark.report.table import MISSING, Entry, Row, Table, listed, signed
from clustermark.report.table_notes import distinct
from clustermark.results.answers import best_point, score_of
from clustermark.results.current import CellResults
from clustermark.results.records import Record
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.grid import cells

_CLOSE_POINTS = 2
NOT_RUN, _TOO_FEW = "Not run", "Too few seeds to tell"
MEANINGS_OF_VERDICTS = {
    "Reproduces on average": f"at the paper's settings, our mean ACC is within {_CLOSE_POINTS} points of theirs",
    "Does not reproduce": f"at the paper's settings, our mean ACC is over {_CLOSE_POINTS} points from theirs",
    "Holds": f"some sets are won and none is lost, by Welch's test over the seeds with p < {RISK}",
    "Mixed": "some sets are won and some are lost",
    "Does not hold": "some sets are lost and none is won",
    "Not shown": "every set is a tie, because the difference is within the seeds' noise",
    _TOO_FEW: f"a claim needs {FEWEST_SEEDS} seeds, and a published score all that the profile plans",
    NOT_RUN: "no set has the current records that the verdict needs",
}


class Finding(NamedTuple):
    title: str
    profile: str
    verdict: str
    evidence: str = ""  # The difference in ACC, and the sets behind it.


@dataclass(frozen=True)
class Findings:
    catalogue: Catalogue
    entries: Claims
    by_profile: dict[str, Outputs]

    @classmethod
    def load(cls, catalogue: Catalogue, *loaded: Outputs) -> "Findings":
        """Of a profile that is not `loaded` yet, only the cells that the claims name are read."""
        claims, by_profile = Claims.read(catalogue.workspace.root), {outputs.profile: outputs for outputs in loaded}
        named = claims.cells()
        for profile in {profile for profile, *_ in named} & catalogue.profiles.keys() - by_profile.keys():
            chosen = [cell for cell in cells(catalogue, profile) if (profile, cell.method, cell.dataset) in named]
            by_profile[profile] = Outputs.load(catalogue, profile, chosen)
        return cls(catalogue, claims, by_profile)

    def scores(self) -> list[Finding]:
        return [Finding(one.title, one.profile, *self._judge_score(one)) for one in self.entries.scores]

    def claims(self) -> list[Finding]:
        return [Finding(one.title, one.profile, *self._judge_claim(one)) for one in self.entries.claims]

    def trial(self, name: str) -> Table:
        """A row for each set that has been run: the last step and the best one, beside the published score."""
        trial, rows = self.entries.trials[name], []
        compared = self._compared(trial)
        for dataset, (records, quoted) in compared.items():
            last, points = _mean_acc(records), list(filter(None, map(best_point, records)))
            best = MISSING
            if points:
                steps = ", ".join(f"{point['step']:,}" for point in points)
                best = f"{100 * fmean(point['acc'] for point in points):.1f} at {steps}"
            texts = [f"{last:.1f}", best, f"[{quoted:.1f}]", signed(last - quoted)]
            rows.append(Row(self.catalogue.dataset(dataset).title, [list(map(Entry, texts))]))
        legend = [trial.note]
        if compared:
            legend = [
                f"Ours is {self._length(trial)}. {trial.note}",
                "Scores are ACC in percent. The difference is the last step minus the published score.",
                ABOUT_BRACKETS,
            ]
        if waiting := [name for name in trial.datasets if name not in compared]:
            known = self.catalogue.datasets
            legend.append(f"{NOT_RUN}: {listed(known[name].title if name in known else name for name in waiting)}.")
        columns = ["Our last step", "Best step, chosen with labels", "Published", "Difference"]
        return Table(
            f"{trial.title} ({trial.profile} profile)", [""], columns, rows, legend, label=name, corner="Data set"
        )

    def summary(self) -> list[str]:
        """The answer in a few sentences. Empty if nothing has been run."""
        scores, claims = self.scores(), self.claims()
        sentences = [
            f"{verdict}: {listed(one.title for one in scores if one.verdict == verdict)}."
            for verdict in distinct(one.verdict for one in scores)
        ]
        trials = [(trial, found) for trial in self.entries.trials.values() if (found := self._compared(trial))]
        for trial, compared in trials:
            gap = fmean(_mean_acc(records) - quoted for records, quoted in compared.values())
            sentences.append(
                f"{trial.title}: the last step is {signed(gap)} points from the published ACC "
                f"{_on(len(compared), trial.datasets)}. Ours is {self._length(trial)}."
            )
        for profile in distinct(one.profile for one in claims):
            verdicts = [one.verdict for one in claims if one.profile == profile]
            counts = " ".join(f"{verdict}: {verdicts.count(verdict)}." for verdict in distinct(verdicts))
            sentences.append(f"The papers' claims, tested at the {profile} profile's budget. {counts}")
        return sentences if trials or any(one.verdict != NOT_RUN for one in scores + claims) else []

    def _judge_score(self, score: PublishedScore) -> tuple[str, ...]:
        gaps, lacks_seeds = [], False
        for name in score.datasets:
            if records := self._records(score.profile, score.method, name):
                outputs, dataset = self.by_profile[score.profile], self.catalogue.dataset(name)
                rows = outputs.rows.named([score.method], [dataset])
                quoted = outputs.quoted(rows, [dataset], ["acc"], is_main=False).comparable(rows[0], dataset, "acc")
                if quoted is not None:
                    gaps.append(_mean_acc(records) - quoted)
                    lacks_seeds |= bool(outputs.results[score.method, name].unfinished_seeds)
        if not gaps:
            return (NOT_RUN,)
        verdict = "Reproduces on average" if abs(fmean(gaps)) <= _CLOSE_POINTS else "Does not reproduce"
        spread = f", from {signed(min(gaps))} to {signed(max(gaps))}" if len(gaps) > 1 else ""
        return _TOO_FEW if lacks_seeds else verdict, f"{signed(fmean(gaps))} {_on(len(gaps), score.datasets)}{spread}"

    def _judge_claim(self, claim: Claim) -> tuple[str, ...]:
        sides = (claim.better, claim.worse)
        found = {name: [self._accuracies(claim.profile, side, name) for side in sides] for name in claim.datasets}
        pairs = {name: pair for name, pair in found.items() if all(pair)}
        if not pairs:
            return (NOT_RUN,)
        seeds = min(len(side) for pair in pairs.values() for side in pair)
        means = [
            np.mean([[side[:seeds] for side in pairs[dataset.name]] for dataset in family], 0)
            for family in families(map(self.catalogue.dataset, pairs))
        ]
        tally = duel(*zip(*means, strict=True))
        evidence = f"{signed(tally.difference)} {_on(len(pairs), claim.datasets)}"
        if len(means) < len(pairs):
            evidence += f", which count as {len(means)}"
        if seeds < FEWEST_SEEDS:
            return _TOO_FEW, evidence
        if tally.wins:
            verdict = "Mixed" if tally.losses else "Holds"
        else:
            verdict = "Does not hold" if tally.losses else "Not shown"
        return verdict, f"{evidence}; won {tally.wins}, tied {tally.ties}, lost {tally.losses}"

    def _compared(self, trial: Trial) -> dict[str, tuple[list[Record], float]]:
        """The records and the published ACC, on each set that has both."""
        return {
            name: (records, quote.value)
            for name in trial.datasets
            if (records := self._records(trial.profile, trial.method, name))
            and (quote := self.by_profile[trial.profile].published.get((trial.published_as, name, "acc")))
        }

    def _length(self, trial: Trial) -> str:
        """As in "one seed of 1,000 steps"."""
        by_set = [records for records, _ in self._compared(trial).values()]
        seeds = " or ".join(distinct("one seed" if len(own) == 1 else f"{len(own)} seeds" for own in by_set))
        steps = " or ".join(distinct(f"{own[0].settings['steps']:,}" for own in by_set if "steps" in own[0].settings))
        return f"{seeds} of {steps} steps" if steps else seeds

    def _cell(self, profile: str, method: str, dataset: str) -> CellResults | None:
        return self.by_profile[profile].results.get((method, dataset)) if profile in self.by_profile else None

    def _records(self, profile: str, method: str, dataset: str) -> list[Record]:
        """The current ones, of however many seeds."""
        cell = self._cell(profile, method, dataset)
        return cell.current if cell else []

    def _accuracies(self, profile: str, side: Side, dataset: str) -> list[float]:
        """In percent, by seed. Empty unless all of the cell's seeds are current."""
        cell = self._cell(profile, side.method, dataset)
        if not cell or not cell.current or cell.unfinished_seeds:
            return []
        return [100 * score_of(answer, "acc") for answer in cell.answers(side.readout).values()]


def _mean_acc(records: Sequence[Record]) -> float:
    return 100 * fmean(record.metrics["acc"] for record in records)


def _on(count: int, planned: Sequence[str]) -> str:
    share = str(count) if count == len(planned) else f"{count} of {len(planned)}"
    return f"on {share} {'set' if len(planned) == 1 else 'sets'}"
