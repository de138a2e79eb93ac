"""Measure the grouping of stories: B-cubed F1 alone and in a crowd, renamed ids, and a day's biggest stories.

A corpus is JSON Lines of `id`, `title`, `text`, `language`, `published` and, if labelled, `story`.
"""

import argparse
import random
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path

from newsbeam.core.settings import Settings
from newsbeam.core.stories import link
from newsbeam.core.stories.decision import MODEL_FILE
from newsbeam.core.stories.models import load
from newsbeam.pipelines.fitting.stories import fit_decision, training_pairs
from newsbeam.pipelines.fitting.stories_corpora import crowded, profiled_windows, read_corpus, split_by_date


def place(corpus, settings):
    carry, placed = [], {}
    for window, profiles in profiled_windows(corpus, settings):
        carry, placements = link(carry, window, profiles, settings)
        placed.update((placement.dispatch_id, placement) for placement in placements)
    return placed


def b_cubed(corpus, placed):
    """Precision, recall and F1 in percent, over the dispatches of `corpus` alone."""
    both = Counter((one.topic, placed[one.dispatch_id].story_id) for one in corpus)
    true, found = Counter(one.topic for one in corpus), Counter(placed[one.dispatch_id].story_id for one in corpus)
    precision = sum(count**2 / found[story] for (_, story), count in both.items()) / len(corpus)
    recall = sum(count**2 / true[label] for (label, _), count in both.items()) / len(corpus)
    return f"P {100 * precision:.1f}  R {100 * recall:.1f}  F1 {200 * precision * recall / (precision + recall):.1f}"


def scores(options, settings):
    pile = read_corpus(options.pile) if options.pile else []
    for path in options.corpora:
        corpus = read_corpus(path)
        if options.left_out:
            rest = [split_by_date(read_corpus(other))[0] for other in sorted(options.corpora) if other != path]
            load(MODEL_FILE).update(fit_decision(training_pairs(rest)))
        if options.polled:
            draw = random.Random(0)
            corpus = [one._replace(seen=one.published + timedelta(hours=draw.randrange(24))) for one in corpus]
        # A pile of the same years could hold the labelled stories themselves.
        years = {one.published.year for one in corpus}
        others = [one for one in pile if one.published.year not in years]
        if pile and not others:
            raise SystemExit(f"{options.pile} has no dispatch from other years than {path}")
        placed = place(crowded(corpus, others, options.per_day) if pile else corpus, settings)
        earlier, later = split_by_date(corpus)
        parts = {"earlier": earlier, "later": later, "whole": corpus}
        print(path.name, *(f"{name}: {b_cubed(part, placed)}" for name, part in parts.items()), sep=" | ")
        if pile:
            stories = {placed[one.dispatch_id].story_id for one in corpus}
            joined = sum(placement.story_id in stories for placement in placed.values()) - len(corpus)
            print(f"  {joined} of the pile's {len(placed) - len(corpus)} dispatches joined a labelled story")


def renames(options, settings):
    """Each hour's dispatches arrive at its end, and their window is linked again."""
    corpus = [
        one._replace(seen=one.published.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1))
        for one in read_corpus(options.pile)
    ]
    carry, published, renamed = [], set(), set()
    for window, profiles in profiled_windows(corpus, settings):
        seen, before = profiles["seen"].to_numpy(), set()
        for hour in sorted(set(seen)):
            after, placements = link(carry, window, profiles.filter(seen <= hour), settings)
            now = {placement.story_id for placement in placements}
            renamed |= before - now
            published |= now
            before = now
        carry = after
    print(f"{len(renamed)} of {len(published)} published ids left their window: {len(renamed) / len(published):.2%}")


def biggest(options, settings):
    pile = read_corpus(options.pile)
    if options.gather:
        pile = [
            one._replace(published=datetime.combine(options.day, one.published.timetz()))
            if options.gather in one.title
            else one
            for one in pile
        ]
    corpus = [one for one in pile if 0 <= (options.day - one.published.date()).days <= 7]
    placed, stories = place(corpus, settings), defaultdict(list)
    for one in corpus:
        if one.published.date() == options.day:
            stories[placed[one.dispatch_id].story_id].append(one.title)
    for titles in sorted(stories.values(), key=len, reverse=True)[:20]:
        print(len(titles), *titles, sep="\n  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", default="1d")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("scores", help="B-cubed on labelled corpora, perhaps mixed into a pile")
    command.add_argument("corpora", nargs="+", type=Path)
    command.add_argument("--pile", type=Path)
    command.add_argument("--per-day", type=int, default=200)
    command.add_argument("--polled", action="store_true", help="dispatches are seen at random hours, not all at once")
    command.add_argument("--left-out", action="store_true", help="score each corpus by a model fitted on the others")
    command.set_defaults(measure=scores)
    command = commands.add_parser("renames", help="how many story ids vanish when a pile arrives hour by hour")
    command.add_argument("pile", type=Path)
    command.set_defaults(measure=renames)
    command = commands.add_parser("biggest", help="the titles of a day's 20 biggest stories")
    command.add_argument("pile", type=Path)
    command.add_argument("day", type=date.fromisoformat)
    command.add_argument("--gather", metavar="WORDS", help="move all titles that hold these words to that day")
    command.set_defaults(measure=biggest)
    options = parser.parse_args()
    if getattr(options, "left_out", False) and len(set(options.corpora)) < 2:
        parser.error("--left-out needs at least two corpora")
    options.measure(options, Settings(window=options.window))


if __name__ == "__main__":
    main()
