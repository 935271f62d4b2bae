from clustermark.cli.main import main

raise SystemExit(main())
