"""`clustermark stage`, which the pipelines and `launch` call. It is not for people, so `--help` leaves it out."""

from argparse import Namespace

from clustermark.cli import options as shared


def add_commands(commands: shared.Commands) -> None:
    parser = commands.add_parser("stage")
    parser.add_argument("profile")
    parser.add_argument("stage", choices=["recipes", "data", "cell", "seed", "tables", "summary", "show"])
    parser.add_argument("names", nargs="*")
    parser.set_defaults(command=run_stage)


def run_stage(options: Namespace) -> None:
    catalogue = shared.open_catalogue()
    if options.stage == "show":
        folder = catalogue.workspace.results(options.profile)
        files = sorted(folder.glob("*/*.md"), key=lambda file: (file.parent.name != "text", file.stem != "main", file))
        print(*(file.read_text(encoding="utf-8") for file in files), sep="\n")
        print(f"These tables, their LaTeX, the figures and the CSV files are in {folder}")
        return
    if options.stage not in ("tables", "summary"):
        from clustermark.benchmark import dvc_stages as stages
        from clustermark.data.prepare import prepare

        if options.stage == "recipes":
            stages.write_recipes(catalogue, options.profile)
        elif options.stage == "data":
            stages.prepare_data(catalogue, options.profile, *options.names)
        elif options.stage == "seed":
            method, dataset, seed = options.names
            data = prepare(catalogue.dataset(dataset), catalogue.workspace.data)
            stages.run_seeds(catalogue, options.profile, method, data, [int(seed)])
        else:
            stages.run_cell(catalogue, options.profile, *options.names)
        return

    from clustermark.benchmark.reporting.outputs import Outputs
    from clustermark.benchmark.results import raise_failures

    outputs = Outputs.load(catalogue, options.profile)
    if options.stage == "tables":
        outputs.write(*options.names)
        return
    outputs.write_summaries()
    failures = {results.cell: results.failure for results in outputs.results.values() if results.failure}
    raise_failures("the tables are written, but these cells failed", failures)
