"""A real X server for tests of the real window."""

import os
import shutil
import subprocess

import pytest


@pytest.fixture
def display():
    """A function that starts a server with a screen of some size, and returns its environment."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    servers = []

    def start(size):
        reader, writer = os.pipe()
        screen = "{}x{}x24".format(*size)
        command = [
            "Xvfb",
            "-displayfd",
            str(writer),
            "-screen",
            "0",
            screen,
            "-nolisten",
            "tcp",
            "-noreset",
        ]
        servers.append(subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL))
        os.close(writer)
        with os.fdopen(reader) as pipe:
            return os.environ | {"DISPLAY": f":{pipe.readline().strip()}", "SDL_VIDEODRIVER": "x11"}

    yield start
    for server in servers:
        server.terminate()
        server.wait()
