"""Time `summarize` beside sumy's LexRank, both warm, on topics in the form that `newsbeam evaluate` takes.

It needs `pip install sumy`.
"""

import argparse
import gzip
import json
import re
import time
from pathlib import Path

import sentencex
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from newsbeam.core import summarize


class QuickTokenizer:
    """sumy's own is slower, and needs a download."""

    def to_sentences(self, paragraph):
        return sentencex.segment("en", paragraph)

    def to_words(self, sentence):
        return re.findall(r"\w+", sentence)


def lexrank(documents):
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer(PlaintextParser("\n\n".join(one["text"] for one in documents), QuickTokenizer()).document, 4)


def milliseconds(work, topics):
    work(topics[0])
    started = time.perf_counter()
    for documents in topics[1:]:
        work(documents)
    return 1000 * (time.perf_counter() - started) / (len(topics) - 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="English topics, gzipped")
    with gzip.open(parser.parse_args().corpus) as lines:
        topics = [json.loads(line)["documents"] for line in lines]
    ours, theirs = (
        milliseconds(lambda documents: summarize(documents, language="en"), topics),
        milliseconds(lexrank, topics),
    )
    print(f"summarize {ours:.1f} ms, LexRank {theirs:.0f} ms a topic: {theirs / ours:.1f} times as fast")
