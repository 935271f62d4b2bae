"""The order of the packages, and what the bundled methods may import."""

from importlib import import_module

import pytest

from clustermark.sources.imports import imports
from support import ROOT

PACKAGE = ROOT / "bench" / "clustermark"
# A package may import those on later lines, and none on its own.
LAYERS = [
    ["cli"],
    ["benchmark", "own_data"],
    ["workspace"],
    ["engine"],
    ["freshness"],
    ["evaluation"],
    ["toolkit"],
    ["views.text"],
    ["encoders"],
    ["views.image"],
    ["runtime", "data"],
    ["sources"],
]
DEPTHS = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}
FILES = [file for file in PACKAGE.rglob("*.py") if file.name not in ("__init__.py", "__main__.py")]


def layer_of(module):
    """None for the single modules at the top of the package, which lie beneath all layers."""
    return next((name for name in DEPTHS if f"{module}.".startswith(f"clustermark.{name}.")), None)


def own_imports(file, package):
    return [found for found in imports(file.read_bytes(), package) if found.module.split(".")[0] == "clustermark"]


def test_imports_only_run_down_the_layers():
    upwards = []
    for file in FILES:
        module = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        own = layer_of(module)
        assert own or file.parent == PACKAGE, f"{module} is in no layer"
        for found in own_imports(file, module.rpartition(".")[0]):
            other = layer_of(f"{found.module}.{found.name}")
            if other not in (None, own) and DEPTHS[other] <= DEPTHS.get(own, len(LAYERS)):
                upwards.append(f"{module} imports {found.module}")
    # That script is a program of its own, which runs another version of the package.
    assert upwards == ["clustermark.benchmark.carry.probe_process imports clustermark.cli.probe"]


@pytest.mark.parametrize("file", sorted(ROOT.glob("methods/*.py")), ids=lambda file: file.name)
def test_a_bundled_method_imports_only_the_toolkits_public_names(file):
    for module, name in own_imports(file, "clustermark.methods"):
        if not module.startswith("clustermark.methods"):
            assert module.startswith("clustermark.toolkit")
            assert name in import_module(module).__all__


def test_the_source_patches_nothing():
    for file in [*FILES, *ROOT.glob("methods/*.py")]:
        assert not [found for found in imports(file.read_bytes(), "") if found.module.startswith("unittest")]
