"""Saving and autosaving the draft, and asking about unsaved work before leaving."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tactical.scenario.autosave import Autosave
from tactical.ui.action_screen import ActionScreen
from tactical.ui.dialogs.base import Menu, ask
from tactical.ui.dialogs.text_input import Passage, Prompt
from tactical.ui.editor.model import EditorModel
from tactical.ui.editor.save_dialogs import name_advice, parse_file_name, write_or_ask
from tactical.ui.widgets.background import Retry
from tactical.util import paths
from tactical.util.folders import bundled_folder
from tactical.util.text import printable


class UnsavedWorkMenu(Menu):
    """A class of its own, so that a second Ctrl-C can tell that the question is already open."""

    def __init__(self) -> None:
        choices = ("Save and leave", "Leave without saving", "Go on editing")
        super().__init__("There is unsaved work", [(choice, "") for choice in choices])


class DraftSaver:
    def __init__(self, screen: ActionScreen, model: EditorModel, autosave: Autosave) -> None:
        self._screen, self._model, self._autosave = screen, model, autosave
        self._draft = model.draft
        self._text: str | None = None  # as last given to `autosave`
        self._retry = Retry(screen, self._autosave_again)

    @property
    def is_autosaved(self) -> bool:
        return not self._autosave.failure

    @property
    def file_stem(self) -> str:
        """The name of the draft's file, or the name that "Save as" would suggest."""
        return self._draft.path.stem if self._draft.path else self._title_slug

    def autosave(self, text: str | None = None) -> None:
        """Update the recovery copy, and warn if that starts to fail. See `Autosave.update`."""
        was_working = self.is_autosaved
        self._text = text
        self._autosave.update(self._draft, text)
        self._retry.keep_on(not self.is_autosaved)
        if was_working and (failure := self._autosave.failure):
            self._screen.warn([f"Your changes will be lost if the editor closes. {failure}"])

    def _autosave_again(self) -> None:
        if self.is_autosaved:  # the user has just chosen to leave without saving
            return
        self.autosave(self._text)
        if self.is_autosaved:
            self._screen.warn(["Autosave works again, and nothing was lost."])
            self._model.refresh()

    def close(self) -> None:
        """Leave any recovery copy for the next editor to offer."""
        self._autosave.release()

    def action_save(self, then: Callable[[], object] | None = None) -> None:
        """`then` is called only if the file is written."""
        if self._draft.path is None or self._is_bundled:
            self.action_save_as(then)
        else:
            self._write(self._draft.path, then)

    def action_save_as(self, then: Callable[[], object] | None = None) -> None:
        name, reason = self._title_slug, ""
        if self._is_bundled:
            name, reason = f"my-{self.file_stem}", "A bundled scenario is saved as your own. "
        prompt = Prompt("Save as", name, reason + name_advice(name), parse_file_name)
        ask(self._screen.app, prompt, lambda typed: self._write(parse_file_name(typed), then))

    def confirm_leaving(self, leave: Callable[[], object]) -> None:
        """Call `leave` at once if everything is saved, or else ask first."""
        app = self._screen.app

        def discard() -> None:
            self._autosave.discard()
            leave()

        def chosen(index: int) -> None:
            (partial(self.action_save, leave), discard, lambda: None)[index]()

        if isinstance(app.screen, Passage):  # closing it puts its text into the draft
            app.screen.answer()
        elif not self._draft.dirty:
            leave()
        elif not isinstance(app.screen, UnsavedWorkMenu):
            ask(app, UnsavedWorkMenu(), chosen)

    @property
    def _title_slug(self) -> str:
        return paths.slug(str(self._draft.get(("title",), "")))

    @property
    def _is_bundled(self) -> bool:
        path = self._draft.path
        return bool(path and path.resolve().parent == bundled_folder("scenarios").resolve())

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        def written() -> None:
            self._model.refresh()
            if then:
                then()

        write_or_ask(
            self._screen,
            path,
            write=partial(self._draft.save, path),
            ask_other_name=partial(self.action_save_as, then),
            notice=printable(f"Saved as {path}"),
            then=written,
        )
