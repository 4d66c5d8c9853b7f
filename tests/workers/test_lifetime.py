"""Nothing outlives the program. Each process holds a connection, which its death closes."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

#: A bot that reads nothing and ignores signals, with a child in a session of its own.
STUBBORN = """
import signal, socket, subprocess, sys
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if len(sys.argv) == 2:
    subprocess.Popen([sys.executable, "-S", *sys.argv, "child"], start_new_session=True)
socket.create_connection(("127.0.0.1", int(sys.argv[1]))).recv(1)
"""

#: Starts the bot from a worker, as the arena does.
PROGRAM = """
import signal, socket, sys
from powergrid.workers import Worker
from powergrid.workers.child import Child

def work(bot, port):
    child = Child([sys.executable, "-S", bot, port])
    socket.create_connection(("127.0.0.1", int(port))).recv(1)

if __name__ == "__main__":
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be run under nohup
    worker = Worker(work)
    worker.start(*sys.argv[1:])
    if input() == "close":
        worker.close()
        input()
"""

WAYS = ["close", "exit", "kill", *([] if sys.platform == "win32" else ["SIGTERM", "SIGHUP"])]


@pytest.mark.windows
@pytest.mark.parametrize("way", WAYS)
def test_a_worker_its_bot_and_the_bots_child_all_end(tmp_path, monkeypatch, way):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name, source in ("program.py", PROGRAM), ("bot.py", STUBBORN):
        (tmp_path / name).write_text(source)
    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(120)
        command = [sys.executable, "program.py", "bot.py", str(server.getsockname()[1])]
        program = stack.enter_context(
            subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, bufsize=0)
        )
        stack.callback(program.kill)
        lifelines = [stack.enter_context(server.accept()[0]) for _ in range(3)]
        if way == "kill":
            program.kill()
        elif way.startswith("SIG"):
            program.send_signal(getattr(signal, way))
        else:
            program.stdin.write(way.encode() + b"\n")
        for lifeline in lifelines:
            lifeline.settimeout(60)
            with suppress(ConnectionResetError):
                assert lifeline.recv(1) == b""
