import sys

from psl.cli import main

sys.exit(main())
