import tempfile
from pathlib import Path

from powergrid import __version__
from powergrid.user.crashlog import report_crash, write_crash_log


def crash():
    try:
        raise KeyError("{oops}")
    except KeyError as error:
        return error


def test_the_log_holds_the_traceback_and_the_user_is_told_where_it_is(home):
    told = str(report_crash(crash(), Path("evening.json")))
    [log] = (home / "logs").iterdir()
    assert str(log) in told
    text = log.read_text("utf-8")
    assert all(part in text for part in ("in crash", "{oops}", "evening.json", __version__))


def test_old_logs_make_way(home):
    for _ in range(25):
        last = write_crash_log(crash())
    assert len(list((home / "logs").iterdir())) == 20
    assert last.exists()


def test_without_a_folder_the_log_is_a_temporary_file_or_the_error_is_told(home, monkeypatch):
    home.write_text("a file in the folder's place")
    monkeypatch.setattr(tempfile, "tempdir", str(home.parent))
    assert write_crash_log(crash()).parent == home.parent
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    assert "{oops}" in str(report_crash(crash()))
