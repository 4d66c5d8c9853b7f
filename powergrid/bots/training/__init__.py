"""Makes the files in `weights/`: `python -m powergrid.bots.training --help`."""
