"""Score sentence boundaries against gold ones.

Each file is named after its language (en.jsonl) and holds a paragraph a line, as {"sentences": [...]}.
Only the breaks inside paragraphs count.
"""

import argparse
import json
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from newsbeam.core.text.boundaries import split_texts
from newsbeam.core.text.words import UNSPACED


def breaks(sentences: Iterable[str]) -> set[int]:
    """Each as the number of printed characters before it."""
    return set(list(accumulate(len("".join(sentence.split())) for sentence in sentences))[:-1])


def score(path: Path) -> dict[str, object]:
    language = path.stem
    hits = found = wanted = 0
    for line in path.read_text(encoding="utf-8").splitlines():
        gold = json.loads(line)["sentences"]
        paragraph = ("" if language in UNSPACED else " ").join(gold)
        ours, theirs = breaks(split_texts([paragraph], language).text.to_pylist()), breaks(gold)
        hits, found, wanted = hits + len(ours & theirs), found + len(ours), wanted + len(theirs)
    shares = {"precision": hits / found, "recall": hits / wanted, "f1": 2 * hits / (found + wanted)}
    return {"language": language, "breaks": wanted} | {name: round(100 * share, 1) for name, share in shares.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for file in parser.parse_args().files:
        print(json.dumps(score(file)))
