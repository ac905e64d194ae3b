import errno
import os
import threading
from pathlib import Path

import portalocker
import pytest

from benchmarks import crash_recovery
from tactical.saves import library
from tactical.saves.game import Game
from tactical.saves.writer import SaveWriter
from tests.saves.sample_battles import play_on, yard


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.jsonl"


def test_a_killed_game_loses_no_finished_command(tmp_path):
    assert "command" in crash_recovery.trial(tmp_path, "bridge", 1, most=2)


def test_a_line_as_long_as_the_torn_one_it_replaced_is_not_overwritten(path):
    path.write_bytes(b"head\ntorn")
    first, second = (SaveWriter(path, b"head\ntorn", torn=4) for _ in range(2))
    first.append(b"one\n")
    second.append(b"two\n")
    assert path.read_bytes() == b"head\none\n"
    assert second.path.read_bytes() == b"head\ntwo\n"


@pytest.mark.parametrize("filler", [0, 10_000])
def test_another_file_of_the_same_length_is_left_alone(path, filler):
    writer, rest = SaveWriter(path), b"." * filler + b"\n"
    writer.append(b"mine" + rest)
    then = path.stat().st_mtime_ns
    path.write_bytes(b"hers" + rest)
    os.utime(path, ns=(then, then + filler * 10**6))  # a short file is told even within one tick
    writer.append(b"more\n")
    assert path.read_bytes() == b"hers" + rest
    assert writer.path.read_bytes() == b"mine" + rest + b"more\n"


def test_a_file_that_was_only_touched_is_kept(path):
    writer = SaveWriter(path)
    writer.append(b"one\n")
    os.utime(path, (10**9, 10**9))
    writer.append(b"two\n")
    assert (writer.path, path.read_bytes()) == (path, b"one\ntwo\n")


def test_a_game_neither_waits_for_nor_joins_one_that_is_writing(path):
    path.write_bytes(b"head\n")
    writer = SaveWriter(path, b"head\n")
    with path.open("r+b") as other:
        portalocker.lock(other, portalocker.LOCK_EX)
        writer.append(b"one\n")
    assert (path.read_bytes(), writer.path.read_bytes()) == (b"head\n", b"head\none\n")


def test_racing_games_each_end_with_a_file_of_their_own(path):
    path.write_bytes(b"head\n")
    writers = {SaveWriter(path, b"head\n"): b"%d\n" % number for number in range(6)}
    ready = threading.Barrier(len(writers))

    def race(writer):
        ready.wait()
        for _ in range(20):
            writer.append(writers[writer])

    threads = [threading.Thread(target=race, args=(writer,)) for writer in writers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for writer, line in writers.items():
        assert writer.path.read_bytes() == b"head\n" + line * 20


def test_a_disk_that_fills_in_the_middle_of_a_line_loses_nothing(path):
    resource = pytest.importorskip("resource")
    unbroken = play_on(Game.start(yard(), 1, path.with_stem("unbroken")), steps=6)
    game = Game.start(yard(), 1, path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 10, limits[1]))
    try:
        play_on(game, steps=5)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    (notice,) = game.take_notices()
    assert "Play goes on" in notice
    assert len(Game.resume(path).recording.steps) == 1
    assert play_on(game, steps=1).take_notices() == ["Saving works again, and nothing was lost."]
    assert path.read_bytes() == unbroken.path.read_bytes()


@pytest.mark.parametrize("resumed", [False, True])
def test_a_read_only_folder_gives_one_notice_and_play_goes_on(path, monkeypatch, resumed):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    game = Game.resume(Game.start(yard(), 1, path).path) if resumed else None
    monkeypatch.setattr(Path, "open", refuse)
    game = play_on(game or Game.start(yard(), 1, path))
    (notice,) = game.take_notices()
    assert game.battle.outcome
    assert f"Cannot save to {path}: Read-only file system" in notice


def test_an_example_is_copied_rather_than_written_to(user_folder):
    example = library.find("example-mesh")
    content = example.read_bytes()
    SaveWriter(example, content).append(b"more\n")
    assert example.read_bytes() == content
    assert (user_folder / "saves" / example.name).read_bytes() == content + b"more\n"


@pytest.mark.parametrize("room", [0, 10])
def test_a_first_write_that_fails_leaves_no_file_and_is_retried(path, room):
    resource = pytest.importorskip("resource")
    writer, limits = SaveWriter(path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        writer.append(b"a header longer than the room\n")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert writer.failure and not [*path.parent.iterdir()]
    writer.append(b"one\n")
    assert (writer.failure, path.read_bytes()) == ("", b"a header longer than the room\none\n")


def test_the_lock_is_released_where_closing_the_file_does_not_release_it(path, monkeypatch):
    held = set()

    def lock(file, _):
        if file.name in held:
            raise portalocker.AlreadyLocked
        held.add(file.name)

    monkeypatch.setattr(portalocker, "lock", lock)
    monkeypatch.setattr(portalocker, "unlock", lambda file: held.remove(file.name))
    writer = SaveWriter(path)
    for line in b"one\n", b"two\n", b"three\n":
        writer.append(line)
    assert (writer.path, path.read_bytes(), held) == (path, b"one\ntwo\nthree\n", set())
