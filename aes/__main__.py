from aes.cli import main

raise SystemExit(main())
