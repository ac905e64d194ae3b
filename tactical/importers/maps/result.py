"""What importing a map gives, and how it goes into a scenario."""

from typing import NamedTuple

from tactical.scenario import map_edits
from tactical.scenario.draft import Draft


class ImportedMap(NamedTuple):
    title: str
    rows: tuple[str, ...]
    cell_metres: float
    contents: str  # such as "2 doors and 1 window"
    notes: tuple[str, ...]
    briefing: str = ""
    secret_doors: tuple[tuple[int, int], ...] = ()

    @property
    def summary(self) -> str:
        size = f"{len(self.rows[0])} x {len(self.rows)} cells of {self.cell_metres:g} m"
        return f"{self.title}: {size}, with {self.contents}."

    def scenario(self, ruleset: str) -> Draft:
        """A new scenario on this map, with nobody on its sides."""
        draft = Draft.new(ruleset)
        self.put_into(draft)
        return draft

    def put_into(self, draft: Draft) -> list[str]:
        """Replace the map in one step. Returns a sentence for whatever had to move or stay."""
        kept = []
        with draft.step():
            for key, text in (("title", self.title), ("briefing", self.briefing)):
                if text and draft.get((key,), "") in ("", "Untitled"):
                    draft.set((key,), text)
                elif text and self.briefing and draft.get((key,)) != text:
                    kept.append(f"The scenario keeps its own {key}.")
            draft.set(("map", "cell_metres"), self.cell_metres)
            draft.remove(("map", "secret_doors"))
            moved = map_edits.redraw(draft, self.rows)
            if self.secret_doors:
                draft.set(("map", "secret_doors"), list(map(list, self.secret_doors)))
            return moved + kept
