"""Check that every move which these records list under `refused` is refused where it stands."""

import json
import sys
from pathlib import Path

from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.notation.moves import action_from_json
from powergrid.rules import check

refused = accepted = 0
for path in map(Path, sys.argv[1:]):
    record = read_record(path)
    timeline = Timeline(record.setup, record.moves)
    for case in json.loads(path.read_bytes()).get("refused", ()):
        table = timeline.table_at(case["after_moves"])
        if table.seat == case["move"]["seat"] and check(table, action_from_json(case["move"])):
            refused += 1
        else:
            accepted += 1
            print(f"{path}: not refused: {case}")
print(f"{refused} moves refused, {accepted} not")
sys.exit(accepted > 0 or refused == 0)
