"""`python -m powergrid`."""

import sys

from powergrid.cli import main

if __name__ == "__main__":
    sys.exit(main())
