"""Starts Power Grid from a checkout."""

import sys

if __name__ == "__main__":
    from powergrid.cli import main

    sys.exit(main())
