"""What the screens do to a real terminal, and the exit codes that they give."""

import signal

import pytest

from tests.cli.terminal import Terminal

FULL_DISK = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
"""
CRASH_WHILE_LEAVING = """
from tactical.ui.home.screen import HomeScreen
def action_exit_app(screen):
    try:
        1 / 0
    except ZeroDivisionError as error:
        screen.app._handle_exception(error)
    screen.app.exit()
HomeScreen.action_exit_app = action_exit_app
"""
CRASH_IN_READING_KEYS = """
from textual._xterm_parser import XTermParser
XTermParser.feed = lambda _, typed: [1 / 0] if typed else []
"""


def test_a_redirected_standard_error_is_refused_on_standard_output(tmp_path, user_folder):
    with (tmp_path / "err").open("wb") as err, Terminal("play", "duel", stderr=err) as terminal:
        assert terminal.exit_code() == 2
        assert b"standard error" in terminal.shown
    assert b"standard error" in (tmp_path / "err").read_bytes()
    assert not [*user_folder.iterdir()]


@pytest.mark.parametrize("crash", [CRASH_WHILE_LEAVING, CRASH_IN_READING_KEYS])
def test_a_crash_exits_1(crash):
    with Terminal(prelude=crash) as terminal:
        terminal.wait_for("TACTICAL")
        terminal.type(b"q")
        assert terminal.exit_code() == 1
        assert b"ZeroDivisionError" in terminal.shown


def test_the_screens_are_utf_8_whatever_the_locale():
    with Terminal("play", "duel", env={"PYTHONIOENCODING": "latin-1"}) as terminal:
        terminal.wait_for("begin")
        assert "─".encode() in terminal.shown and rb"\u2500" not in terminal.shown


@pytest.mark.parametrize(
    ("argv", "words"),
    [("play duel", "begin"), ("simulate duel -n 1000000 --jobs 1", "battles")],
)
def test_sigterm_restores_the_terminal(argv, words):
    with Terminal(*argv.split()) as terminal:
        terminal.wait_for(words)
        terminal.process.terminate()
        assert terminal.exit_code() == 143
        assert terminal.is_restored


def test_the_keypad_works_as_the_terminal_sends_it():
    with Terminal() as terminal:
        terminal.wait_for("TACTICAL")
        terminal.type(b"\x1b[57410u")  # the keypad's /
        terminal.wait_for("next ruleset")


def test_a_battle_begun_from_home_on_a_full_disk_exits_2_and_leaves_no_save(user_folder):
    with Terminal(prelude=FULL_DISK) as terminal:
        terminal.wait_for("First fight")
        terminal.type(b"\r")
        terminal.wait_for("Not saved")
        terminal.type(b"\x03")
        terminal.wait_for("Leave without saving")
        terminal.type(b"\x03")
        assert terminal.exit_code() == 2
        assert b".jsonl: not saved: File too large" in terminal.shown
    assert not [*(user_folder / "saves").iterdir()]


def test_a_hang_up_ends_the_app_even_if_the_shell_ignores_it():
    with Terminal(
        prelude="import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    ) as terminal:
        terminal.wait_for("First fight")
        assert terminal.hang_up() == -signal.SIGHUP
