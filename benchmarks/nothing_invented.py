"""Check on real news that each summary sentence is a whole sentence of its dispatch, less an opening that may be cut.

Each dispatch is summarised alone, which puts the most sentences to the test. The rules here are written apart from the
product's and are cruder, so read what they report. The exit status is 1 if a sentence is not in its dispatch.

    python -m benchmarks.nothing_invented en_teasers.jsonl.gz de_teasers.jsonl.gz --show 10
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.corpus import load
from newsbeam.core import Dispatch, Story
from newsbeam.core.settings import Settings
from newsbeam.core.summary import summarize_stories
from newsbeam.core.windows import ALL_TIME

BATCH = 2000
STOP = r"[.!?…。！？][\s\"'”“’«»)）」』\]>]*"
# What may stand between the end of one sentence and the start of the next, the surest first.
OPENINGS = {
    "whole": "",
    "connective": r"(?:But|Mais|Doch|Aber|Pero|[A-Z][a-záé]+(?: [a-z]+)?,) ",
    "dateline": r"[^\n]{0,80}\([^()]+\)(?:\s*(?:[-–—_:|]+|\.-))?\s*|[^\n]{0,60}[电讯息】）][：，,\s]*",
    "dateline_or_rubric": r"(?:\[[^\]]+\] )?(?:(?:\S+ ){0,7}\S+?(?:\s+[-–|]\s*|\s*(?:--+|[—―_:：])\s*|[-–]\s+))*",
}
BOUNDARY = rf"(?:\A|\n|--\]|{STOP})\s*"
# A full stop after one of these is more likely an abbreviation's or an ordinal's than a sentence's.
FALSE_STOP = re.compile(
    r"\b(?:Mrs?|Dra?|Prof|St|Sen|Rep|Gov|Mme|Sra?|Mio|Mrd|(?:[ai]m|zum|beim|de[mnrs]) \d{1,3})\.\s*\Z"
)
LINK_LABEL = re.compile(r"(?:Continue reading|Read more|Lire la suite|Leer más|Weiterlesen)\W*\Z", re.IGNORECASE)
FAULTS = ("absent", "broken_start", "broken_end")


def verdict(sentence: str, text: str, is_title: bool) -> tuple[str, str]:
    """What was cut off, or else the fault; and the sentence in its place."""
    found = []
    for match in re.finditer(re.escape(sentence), text):
        before, after = text[max(0, match.start() - 150) : match.start()], text[match.end() :]
        kinds = (kind for kind, cut in OPENINGS.items() if re.search(rf"{BOUNDARY}(?:{cut})\Z", before))
        kind = (
            "broken_start"
            if FALSE_STOP.search(before[-12:]) and "\n" not in before[-2:]
            else next(kinds, "broken_start")
        )
        if not ends_whole(sentence, after, is_title):
            kind = "broken_end"
        found.append((kind, f"{before[-50:]}⟦{sentence}⟧{after[:30]}"))
    return min(found, key=lambda one: one[0] in FAULTS, default=("absent", sentence))


def ends_whole(sentence: str, after: str, is_title: bool) -> bool:
    if re.match(r"[^\S\n]*(?:\n|\Z)", after) or LINK_LABEL.match(after.lstrip()):
        return True
    if is_title:
        return bool(re.match(r"\s*[-–—－·|｜_(\[]", after))
    return bool(re.search(rf"{STOP}\Z", sentence)) and not FALSE_STOP.search(sentence[-12:])


def check(path: Path, count: int | None, show: int) -> Counter[str]:
    by_language = defaultdict(list)
    for number, row in enumerate(load(path, count)):
        fields = {field: row[field] for field in ("title", "text", "source", "language")}
        by_language[row["language"]].append(Dispatch(dispatch_id=str(number), **fields))
    counts: Counter[str] = Counter()
    for language, dispatches in by_language.items():
        for start in range(0, len(dispatches), BATCH):
            batch = dispatches[start : start + BATCH]
            stories = [Story(ALL_TIME, one.dispatch_id, language, False, [one], [None]) for one in batch]
            for dispatch, summary in zip(batch, summarize_stories(stories, Settings())[1], strict=True):
                for sentence in summary.sentences:
                    is_title = sentence.position < 0
                    kind, place = verdict(sentence.text, dispatch.title if is_title else dispatch.text, is_title)
                    counts[kind] += 1
                    if kind in FAULTS and counts[kind] <= show:
                        print(f"{kind}: {place!r}", file=sys.stderr)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="dispatches as JSON Lines, each with its language")
    parser.add_argument("--count", type=int, help="dispatches to read of each file")
    parser.add_argument("--show", type=int, default=0, help="faults to print of each kind")
    options = parser.parse_args()
    absent = 0
    for file in options.files:
        counts = check(file, options.count, options.show)
        absent += counts["absent"]
        kinds = {kind: counts[kind] for kind in (*OPENINGS, *FAULTS)}
        print(json.dumps({"corpus": file.name, "sentences": counts.total(), **kinds}), flush=True)
    sys.exit(absent > 0)
