"""Measure the grouping of stories: its scores against labels, renamed ids, and a pile's biggest stories.

A corpus is JSON Lines of `id`, `title`, `text`, `language`, `published`, `source` and, if labelled, `story`.
"""

import argparse
from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean, harmonic_mean, mode

from newsbeam.core.settings import Settings
from newsbeam.core.stories import link
from newsbeam.core.stories.fitted import Model, packaged_model
from newsbeam.pipelines.fitting.stories.corpora import is_crowded, profiled_windows, read_corpus, split_by_date

BIG_STORY = 5  # dispatches of one day


def place(corpus, settings, model):
    linked = link([], profiled_windows(corpus, settings), settings, model)
    return {placement.dispatch_id: placement for _, placements in linked for placement in placements}


def hourly(corpus):
    """Each hour's dispatches are seen at its end."""
    return [
        one._replace(seen=one.published.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1))
        for one in corpus
    ]


def b_cubed(rows):
    """Precision and recall, from a (true story, found story) for each dispatch."""
    true, found, both = Counter(label for label, _ in rows), Counter(story for _, story in rows), Counter(rows)
    return fmean(both[row] / found[row[1]] for row in rows), fmean(both[row] / true[row[0]] for row in rows)


def followed(labelled, placed):
    """For each big story on each of two days running: is most of it under the same id on both?"""
    ids = defaultdict(list)
    for one in labelled:
        ids[one.topic, one.language, one.published.toordinal()].append(placed[one.dispatch_id].story_id)
    big = {key: mode(found) for key, found in ids.items() if len(found) >= BIG_STORY}
    return [big[*story, day] == big[*story, day - 1] for *story, day in big if (*story, day - 1) in big]


def across(labelled, placed):
    """B-cubed F1 of events, counting for each dispatch only its partners in other languages."""

    def partners(key):
        anywhere, at_home = Counter(map(key, labelled)), Counter((key(one), one.language) for one in labelled)
        return [anywhere[key(one)] - at_home[key(one), one.language] for one in labelled]

    right = partners(lambda one: (one.topic, placed[one.dispatch_id].event_id))
    wanted, given = partners(lambda one: one.topic), partners(lambda one: placed[one.dispatch_id].event_id)
    shares = [[hits / count for hits, count in zip(right, counts, strict=True) if count] for counts in (wanted, given)]
    return harmonic_mean(list(map(fmean, shares))) if all(shares) else None


def scores(options, settings, model):
    for path in options.corpora:
        corpus = read_corpus(path)
        placed = place(hourly(corpus) if options.hourly else corpus, settings, model)
        parts = {"whole": corpus} | ({} if is_crowded(corpus) else {"later dates": split_by_date(corpus)[1]})
        for name, part in parts.items():
            labelled = [one for one in part if one.topic]
            precision, recall = b_cubed(
                [((one.topic, one.language), placed[one.dispatch_id].story_id) for one in labelled]
            )
            kept = followed(labelled, placed)
            figures = {"precision": precision, "recall": recall, "F1": harmonic_mean([precision, recall])}
            figures |= {"followed": fmean(kept) if kept else None, "across": across(labelled, placed)}
            shown = (f"{label} {100 * value:.1f}" for label, value in figures.items() if value is not None)
            print(f"{path.name}, {name}:", ", ".join(shown))


def renames(options, settings, model):
    """Each hour's dispatches arrive at its end, and their window is linked again."""
    for path in options.corpora:
        carry, published, renamed = [], set(), set()
        for window, profiles in profiled_windows(hourly(read_corpus(path)), settings):
            seen, before = profiles["seen"].to_numpy(), set()
            for hour in sorted(set(seen)):
                ((trace, placements),) = link(carry, [(window, profiles.filter(seen <= hour))], settings, model)
                now = {placement.story_id for placement in placements}
                renamed |= before - now
                published |= now
                before = now
            carry.append(trace)
        print(f"{path.name}: {len(renamed)} of {len(published)} published ids, {len(renamed) / len(published):.2%}")


def biggest(options, settings, model):
    corpus = [one for one in read_corpus(options.pile) if options.first <= one.published.date() <= options.last]
    placed, stories = place(corpus, settings, model), defaultdict(list)
    for one in corpus:
        placement = placed[one.dispatch_id]
        stories[placement.story_id].append(f"{one.published:%m-%d} {placement.belonging:.2f} {one.title}")
    for lines in sorted(stories.values(), key=len, reverse=True)[:12]:
        print(len(lines), *lines, sep="\n  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", default="1d")
    parser.add_argument("--model", type=Path, help="in place of the packaged one")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("scores", help="against labels")
    command.add_argument("corpora", nargs="+", type=Path)
    command.add_argument("--hourly", action="store_true", help="dispatches arrive hour by hour, not all at once")
    command.set_defaults(measure=scores)
    command = commands.add_parser("renames", help="how many story ids leave their window as dispatches arrive")
    command.add_argument("corpora", nargs="+", type=Path)
    command.set_defaults(measure=renames)
    command = commands.add_parser("biggest", help="the day, belonging and title of the 12 biggest stories' members")
    command.add_argument("pile", type=Path)
    command.add_argument("first", type=date.fromisoformat)
    command.add_argument("last", type=date.fromisoformat)
    command.set_defaults(measure=biggest)
    options = parser.parse_args()
    model = Model.from_bytes(options.model.read_bytes()) if options.model else packaged_model()
    options.measure(options, Settings(window=options.window), model)


if __name__ == "__main__":
    main()
