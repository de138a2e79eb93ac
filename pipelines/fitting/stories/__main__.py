"""Refit the model of `core.stories`.

Each CORPUS is JSON Lines of `id`, `title`, `text`, `language`, `published` and `source`. Those whose records also have
a `story` teach the networks. The others give their language's usual rates of terms, and examples of look-alikes;
and those of their records that `model_labelled.tsv` lists teach the networks too.
"""

import argparse
from pathlib import Path

from ....core.errors import InputError
from ....core.stories.fitted import PACKAGED
from .corpora import is_crowded, is_labelled, labelled_runs, on_other_days, read_corpus
from .tables import fit_tables
from .training import fit, stage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("--output", type=Path, default=Path(str(PACKAGED)), help="by default, the packaged model")
    parser.add_argument(
        "--held-out",
        type=Path,
        metavar="FOLDER",
        help="for a model fitted without each crowded corpus",
    )
    options = parser.parse_args()
    try:
        corpora = {path: read_corpus(path) for path in sorted(options.corpora)}
    except InputError as error:
        parser.error(str(error))
    labelled = {path: corpus for path, corpus in corpora.items() if is_labelled(corpus)}
    if sum(len({one.language for one in corpus}) > 1 for corpus in labelled.values()) <= bool(options.held_out):
        parser.error("name a corpus with a `story` in several languages, and with --held-out two of them")
    piles = on_other_days([corpus for path, corpus in corpora.items() if path not in labelled], list(labelled.values()))
    tables = fit_tables(piles)
    staged = {path: stage(corpus, tables) for path, corpus in labelled.items()}
    # Labelled days must be as new to the tables as the news to come. The final tables can't spare these days.
    runs = labelled_runs(piles)
    before_runs = fit_tables(on_other_days(piles, runs))
    of_piles = [variant for run in runs for variant in stage(run, before_runs)]
    of_piles += [variant for pile in piles for variant in stage(pile, tables)]

    outputs: dict[Path | None, Path] = {None: options.output}
    if options.held_out:
        options.held_out.mkdir(parents=True, exist_ok=True)
        crowded = (path for path, corpus in labelled.items() if is_crowded(corpus))
        outputs |= {path: options.held_out / f"{path.name.partition('.')[0]}.npz" for path in crowded}
    for left_out, output in outputs.items():
        taught = [variant for path, variants in staged.items() if path != left_out for variant in variants]
        output.write_bytes(fit([*taught, *of_piles], tables).to_bytes())
        print(f"Saved {output}", flush=True)


if __name__ == "__main__":
    main()
