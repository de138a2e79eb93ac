"""Refit the model of --method coverage on corpora with reference summaries, and cross-validate it."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ....core.errors import InputError
from ....core.evaluation.corpus import dispatches_of
from ....core.settings import Settings
from ....core.summary.fitted import PACKAGED
from ...corpora import read_corpus, read_json_lines
from ...terminal import say
from .piles import background_of
from .training import STEPS, fit
from .validation import cross_validate, report

FEWEST_SUBJECTS = 12


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m newsbeam.pipelines.fitting.coverage", description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="as for `newsbeam evaluate`, earlier dates first")
    parser.add_argument(
        "--piles", nargs="+", default=[], metavar="PILE", help="JSON Lines of records: crowded days of several outlets"
    )
    parser.add_argument(
        "--hold-out", nargs="+", default=[], metavar="CORPUS", help="score these, and don't fit on them even if named"
    )
    parser.add_argument("--output", type=Path, default=PACKAGED, help="default: the packaged model")
    parser.add_argument("--steps", type=int, default=STEPS, help="of gradient descent (default: %(default)s)")
    parser.add_argument("--no-validation", action="store_true", help="don't cross-validate")
    arguments = parser.parse_args(argv)
    try:
        held_out = [topic for path in arguments.hold_out for topic in read_corpus(path)]
        topics = [topic for path in arguments.corpora for topic in read_corpus(path) if topic not in held_out]
        if len({topic.subject for topic in topics}) < FEWEST_SUBJECTS:
            raise InputError(f"the corpora must hold at least {FEWEST_SUBJECTS} topics")
        records = [record for path in arguments.piles for record in read_json_lines(path, dict)]
        background = background_of(dispatches_of(records).dispatches, topics + held_out)
        model = fit(topics, background, arguments.steps)
        Path(str(arguments.output)).write_bytes(model.to_bytes())
    except (InputError, OSError) as error:
        say(str(error))
        return 1
    say(f"fitted on {len(topics)} topics: {arguments.output}")
    report("held out", [(held_out, model)], Settings())
    if not arguments.no_validation:
        cross_validate(topics, background, arguments.steps)
    return 0


if __name__ == "__main__":
    sys.exit(main())
