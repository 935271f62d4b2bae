from clustermark.cli.main import run

run()
