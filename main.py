"""Starts Power Grid from a checkout."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("powergrid: this needs Python 3.11 or newer, and is being run by an older one.")

    from powergrid.cli import main

    sys.exit(main())
