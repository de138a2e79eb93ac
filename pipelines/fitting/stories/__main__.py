"""Refit the model of `core.stories`.

Each CORPUS is JSON Lines of `id`, `title`, `text`, `language`, `published` and `source`. Those whose records also have
a `story` teach the networks. The others give their language's usual rates of terms.
"""

import argparse
from pathlib import Path

from ....core.stories.fitted import PACKAGED
from .corpora import read_corpus
from .tables import fit_tables
from .training import fit, stage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("--output", type=Path, default=Path(str(PACKAGED)), help="by default, the packaged model")
    options = parser.parse_args()
    try:
        corpora = list(filter(None, map(read_corpus, sorted(options.corpora))))
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"a corpus cannot be read: {error!r}")
    labelled = [corpus for corpus in corpora if any(one.topic for one in corpus)]
    piles = [corpus for corpus in corpora if not any(one.topic for one in corpus)]
    if not any(len({one.language for one in corpus}) > 1 for corpus in labelled):
        parser.error("name at least one corpus whose records have a `story`, in more than one language")
    tables = fit_tables(piles, labelled)
    model = fit([variant for corpus in labelled for variant in stage(corpus, tables)], tables)
    options.output.write_bytes(model.to_bytes())
    print(f"Fitted on {sum(map(len, labelled))} labelled dispatches and {len(piles)} piles; saved in {options.output}")


if __name__ == "__main__":
    main()
