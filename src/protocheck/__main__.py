from protocheck.cli.main import main

raise SystemExit(main())
