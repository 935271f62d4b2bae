"""Each benchmark group times clustermark beside a plain baseline, on real data and in one process."""

from collections import defaultdict

import pytest

from clustermark.data.prepare import prepare
from clustermark.training.devices import choose_device, wait_for
from support import project_catalogue

MEDIANS = defaultdict(dict)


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
        benchmark.group = group
        benchmark.pedantic(lambda: (work(), wait_for(device)), rounds=rounds, warmup_rounds=1)
        if benchmark.stats:
            MEDIANS[group][side] = benchmark.stats.stats.median

    return measure


def pytest_terminal_summary(terminalreporter):
    for group, seconds in MEDIANS.items():
        if len(seconds) == 2:
            ours, theirs = seconds["clustermark"], seconds["baseline"]
            terminalreporter.write_line(f"{group}: {ours:.3g} s against {theirs:.3g} s, {theirs / ours:.2f}x")
