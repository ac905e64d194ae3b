"""Writing a moving picture from the replay viewer."""

from tactical.handouts.picture import export
from tactical.saves import library, reader
from tactical.ui.replay.scrubber import Scrubber
from tests.ui.driver import AppDriver, async_test


@async_test
async def test_the_picture_is_of_the_side_in_view_and_replaces_only_if_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Scrubber, "trace", lambda _: None)
    loaded = reader.load(library.find("example-mesh"))
    whole, crew = (tmp_path / f"trouble-in-the-hold{end}.svg" for end in ("", "-crew"))
    crew.write_text("mine")
    async with AppDriver(replay=loaded) as player:
        await player.press("P", "enter")
        assert whole.read_text("utf-8") == export.render(loaded.recording)
        await player.press("v", "P")
        assert "only what Crew saw" in player.text
        await player.press("enter")
        assert crew.read_text() == "mine"
        await player.press("down", "enter")
        assert crew.read_text("utf-8") == export.render(loaded.recording, 0)
