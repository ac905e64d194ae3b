"""`replay -o`: a saved battle as a moving picture."""

from argparse import Namespace

from tactical.cli import arguments, output


def write(given: Namespace) -> int:
    from tactical.handouts.picture import export
    from tactical.saves import library, reader
    from tactical.util import files

    loaded = reader.load(library.find(given.save))
    recording = loaded.recording
    side = None if given.side is None else arguments.side(recording.setup, given.side)
    export.check(recording, given.output, given.force)
    for notice in loaded.notices:
        output.warn(notice)
    if loaded.damage:
        output.warn(f"{loaded.damage}\nThe picture stops before that line.")
    with output.progress("steps", len(recording.steps), given.ascii) as reached:
        svg = export.render(recording, side, reached)
    files.write_text(given.output, svg, given.force)
    output.show([(f"{output.written(given.output)} Open it in a browser.", "")])
    return 0
