"""A file is written whole, and never over what another terminal has written."""

import os
import threading
from contextlib import suppress

import pytest

from tactical.util import files
from tactical.util.locks import LockFile


@pytest.fixture
def path(tmp_path):
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder" / "party.toml"


@pytest.mark.parametrize("was", [None, "old"])
def test_what_another_writes_during_a_write_is_kept(path, monkeypatch, was):
    if was:
        path.write_text(was)
    monkeypatch.setattr(os, "fsync", lambda _: path.write_text("theirs"))
    with pytest.raises(files.OverwriteError):
        files.write_text(path, "ours", was=was)
    assert path.read_text() == "theirs" and [*path.parent.iterdir()] == [path]


@pytest.mark.parametrize("found", [b"old", b"\xef\xbb\xbfold", None])
def test_a_file_that_is_unchanged_or_gone_is_written(path, found):
    if found:
        path.write_bytes(found)
    files.write_text(path, "new", was="old")
    assert path.read_bytes() == b"new"


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot lock a folder")
def test_racing_writers_lose_no_write_that_was_accepted(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    path.write_text("")
    accepted = []

    def race(letter):
        for _ in range(50):
            with suppress(files.ChangedOnDiskError):
                was = path.read_text()
                files.write_text(path, was + letter, was=was)
                accepted.append(letter)

    threads = [threading.Thread(target=race, args=letter) for letter in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert accepted and sorted(path.read_text()) == sorted(accepted)


def test_a_full_disk_is_found_before_the_work(path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with pytest.raises(files.WriteError, match=r"party\.toml: cannot be written: File too"):
            files.check_writable(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not [*path.parent.iterdir()]


def test_a_lock_has_one_holder_at_a_time(path):
    first, second = LockFile(path), LockFile(path)
    assert first.acquire() and first.acquire() and not second.acquire()
    first.release()
    assert second.acquire() and not first.acquire()
    second.release()
