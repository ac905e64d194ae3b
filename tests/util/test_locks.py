"""Locks between terminals."""

from tactical.util.locks import LockFile, locked


def test_a_lock_whose_file_is_closed_first_is_given_up_quietly(tmp_path):
    path = tmp_path / "lock"
    other = LockFile(path)
    with path.open("ab") as file, locked(file) as is_free:
        assert is_free and not other.acquire()
        file.close()
    assert other.acquire()
    other.release()
