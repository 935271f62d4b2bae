"""Each benchmark group times clustermark beside a plain baseline, on real data and in one process."""

from collections import defaultdict
from statistics import geometric_mean

import pytest

from clustermark.data.prepare import prepare
from clustermark.runtime.devices import choose_device, wait_for
from support import project_catalogue

MEDIANS = defaultdict(dict)
FINDINGS = []


@pytest.fixture(autouse=True)
def _in_the_machines_precision(chosen_precision):
    pass


@pytest.fixture(scope="session")
def device():
    return choose_device()


@pytest.fixture(scope="session")
def dataset():
    catalogue = project_catalogue()
    return lambda name: prepare(catalogue.dataset(name), catalogue.workspace.data)


@pytest.fixture(params=["clustermark", "baseline"])
def side(request):
    return request.param


@pytest.fixture
def measure(benchmark, side, device):
    def measure(group, work, rounds=3):
        """The seconds of each timed round."""
        benchmark.group = group
        benchmark.pedantic(lambda: (work(), wait_for(device)), rounds=rounds, warmup_rounds=1)
        MEDIANS[group][side] = benchmark.stats.stats.median
        return benchmark.stats.stats.data

    return measure


@pytest.fixture
def tell():
    """Adds a line to the summary."""
    return FINDINGS.append


def pytest_terminal_summary(terminalreporter):
    ratios = {}
    for group, seconds in MEDIANS.items():
        if len(seconds) == 2:
            ours, theirs = seconds["clustermark"], seconds["baseline"]
            ratios[group] = theirs / ours
            terminalreporter.write_line(f"{group}: {ours:.3g} s against {theirs:.3g} s, {ratios[group]:.2f}x")
    for model in ("MiniLM", "DistilBERT"):
        if steps := [ratio for group, ratio in ratios.items() if group.startswith(f"SCCL step of {model}")]:
            terminalreporter.write_line(f"Geometric mean of the SCCL steps of {model}: {geometric_mean(steps):.2f}x")
    for line in FINDINGS:
        terminalreporter.write_line(line)
