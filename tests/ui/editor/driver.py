"""A test driver that operates the editor by keys and mouse."""

from functools import partial

from textual import events

from tactical.scenario.draft import Draft
from tactical.ui.editor.screen import EditorScreen, open_editor
from tests.ui.driver import AppDriver


class EditorDriver(AppDriver):
    def __init__(self, draft=None, **options):
        if isinstance(draft, str):
            draft = Draft(draft)
        super().__init__(opening=partial(open_editor, draft=draft), **options)

    @property
    def editor(self):
        return next(s for s in self.app.screen_stack if isinstance(s, EditorScreen))

    @property
    def draft(self):
        return self.editor.draft

    async def settle(self):
        """Unlike other screens, it does not wait for workers, since the live odds are one."""
        await self.pilot.pause(0)

    async def press(self, *keys):
        with self.app.batch_update():  # painting is most of the time that a key takes
            for key in keys:
                self.app.post_message(events.Key(key, key if len(key) == 1 else None))
                await self.settle()
        await self.idle()

    async def enter(self, words):
        """Type over what is there, and press Enter."""
        self.app.focused.value = words
        await self.press("enter")

    async def pick(self, label):
        """Open a row of the form."""
        rows = self.app.focused
        labels = [option.prompt.plain for option in rows.options]
        rows.highlighted = next(n for n, text in enumerate(labels) if text.startswith(label))
        await self.press("enter")

    async def fill(self, label, words):
        """Open a row of the form, and enter a value."""
        await self.pick(label)
        await self.enter(words)

    async def go(self, column, row):
        """Move the cursor to a cell."""
        x, y = self.editor.map_editor.place
        await self.editor.run_action(f"nudge({column - x}, {row - y})")

    async def drag(self, *places):
        canvas, grid = self.editor.canvas, self.editor.map_editor.grid
        spots = [canvas.window.corner(grid.cell(*place)) for place in places]
        await self.pilot.mouse_down(canvas, offset=spots[0])
        for spot in spots[1:]:
            await self.pilot.hover(canvas, offset=spot)
        await self.pilot.mouse_up(canvas, offset=spots[-1])
        await self.idle()
