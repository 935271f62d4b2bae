import pytest

from clustermark.errors import ClustermarkError
from clustermark.workspace.catalogue import Catalogue
from clustermark.workspace.folders import Workspace
from clustermark.workspace.grid import make_job
from support import write


def mine(content):
    write("methods/mine.yaml", f"extends: sccl\n{content}")
    return Catalogue(Workspace.find())


def test_numbers_are_decimal_and_merged_keys_may_be_replaced(workspace):
    catalogue = mine("settings:\n  all: &all {steps: 9, eta: 010}\n  cpu: {<<: *all, steps: 050, encoder_rate: 5e-4}")
    settings = make_job(catalogue, "mine", "topics", "cpu", {}).settings
    assert (settings.steps, settings.eta, settings.encoder_rate) == (50, 10, 5e-4)


@pytest.mark.parametrize("title", ["2024-13-01", "2024-12-01", "007", "10:1", "="])
def test_a_title_stays_as_it_was_typed(title, workspace):
    assert mine(f"title: {title}").method("mine").title == title


def test_a_repeated_key_is_refused_with_its_line(workspace):
    with pytest.raises(ClustermarkError, match="line 4: the key 'cpu' is repeated"):
        make_job(mine("settings:\n  cpu: {steps: 50}\n  cpu: {eta: 2}"), "mine", "topics", "cpu", {})
