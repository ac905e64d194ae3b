"""The program in a terminal of its own."""

import os
import select
import subprocess
import sys
import time

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

PATIENCE = 60  # seconds, after which a test that waits for something to show has failed
MAIN = "import sys; from tactical.cli import main; sys.exit(main())"


class Terminal:
    def __init__(self, *argv, prelude="", env=None, stderr=None):
        self._ours, self._theirs = pty.openpty()
        termios.tcsetwinsize(self._theirs, (24, 80))
        self._settings = termios.tcgetattr(self._theirs)
        self.shown = b""
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"{prelude}\n{MAIN}", *argv],
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=stderr or self._theirs,
            env=os.environ | {"TERM": "xterm-256color"} | (env or {}),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    @property
    def is_restored(self):
        cursor_shows = self.shown.rfind(b"\x1b[?25h") > self.shown.rfind(b"\x1b[?25l")
        return cursor_shows and termios.tcgetattr(self._theirs) == self._settings

    def type(self, keys):
        self.shown = b""
        os.write(self._ours, keys)

    def hang_up(self):
        """Close the terminal, with no signal. Gives the exit code."""
        os.dup2(self._theirs, self._ours)
        return self.process.wait(PATIENCE)

    def wait_for(self, words):
        self._read_until(lambda: words.encode() in self.shown)
        assert words.encode() in self.shown

    def exit_code(self):
        self._read_until(lambda: False)
        return self.process.returncode

    def _read_until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, self.shown[-2000:]
            has_ended = self.process.poll() is not None
            if select.select([self._ours], [], [], 0.05)[0]:
                self.shown += os.read(self._ours, 65536)
            elif has_ended:
                return
