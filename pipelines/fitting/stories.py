"""Refit the two models of `core.stories`: the table of term frequencies, and the decision to join.

Each CORPUS is JSON Lines of `id`, `title`, `text`, `language` and `published`. Those whose records also have a `story`
teach the decision, from their earlier dates only. The others give the frequencies.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...core import stories
from ...core.arrays import Floats, Ints
from ...core.model import Dispatch
from ...core.settings import Settings
from ...core.stories.decision import MODEL_FILE, PLAIN_INPUTS, inputs
from ...core.stories.frequencies import RAREST, TABLE_FILE, TABLE_SLOTS, TABLE_STEPS
from ...core.stories.models import load
from .stories_corpora import as_teasers, folded, read_corpus, split_by_date
from .stories_pairs import Pairs, joined, labelled_pairs

NETWORKS, HIDDEN_UNITS, PENALTY = 5, 8, 1.0
# Networks learn each corpus's own idea of a story. One cosine, fading with time, carries over better to other news.
PLAIN_SHARE = 0.25
# Each labelled corpus weighs as much as this many pairs of one story, whatever its size.
CORPUS_WEIGHT, VARIANT_WEIGHT = 300, 30
_TABLE_SAMPLE = 20_000
_EASY_COSINE, _EASY_STEP = 0.09, 8


def fit_frequencies(piles: Sequence[Sequence[Dispatch]]) -> dict[str, Ints]:
    """For each language, the mean of its piles' shares."""
    shares: dict[str, list[Floats]] = {}
    for pile in piles:
        sample = pile[:: max(1, len(pile) // _TABLE_SAMPLE)]
        terms = stories.profile(sample, Settings())["terms"].combine_chunks().values.to_numpy()
        counts = np.bincount(terms % TABLE_SLOTS, minlength=TABLE_SLOTS)
        shares.setdefault(pile[0].language, []).append((counts / len(sample)).clip(max=1))
    tables: dict[str, Ints] = {}
    for language, by_pile in shares.items():
        share = np.mean(by_pile, 0)
        steps = (-TABLE_STEPS * np.log(share + 1e-9)).round()
        tables[language] = np.where(share > RAREST / 2, steps, 255).astype(np.uint8)
    return tables


def training_pairs(labelled: Sequence[Sequence[Dispatch]]) -> Pairs:
    """From each corpus as it is, cut down to teasers, and crowded with its own stories."""
    parts = []
    for corpus in labelled:
        variants = (corpus, CORPUS_WEIGHT), (as_teasers(corpus), VARIANT_WEIGHT), (folded(corpus, 28), VARIANT_WEIGHT)
        for variant, weight in variants:
            pairs = labelled_pairs(variant)
            parts.append(pairs._replace(weights=pairs.weights * weight / max(1, pairs.same_story.sum())))
    return joined(parts)


def fit_decision(pairs: Pairs) -> dict[str, Floats]:
    """A blend of a plain model and several small networks, laid side by side, with the scaling of inputs folded in."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier

    features, same_story, weights = pairs
    # Most pairs are plainly unrelated, and a sample of those will do.
    easy = ~same_story & (features[:, 0] < _EASY_COSINE)
    kept = ~easy | (np.arange(len(easy)) % _EASY_STEP == 0)
    seen, weights = inputs(features[kept]), np.where(easy, weights * _EASY_STEP, weights)[kept]
    centre, spread = seen.mean(0), seen.std(0) + 1e-6
    scaled, same_story = (seen - centre) / spread, same_story[kept]
    plain = LogisticRegression().fit(scaled[:, PLAIN_INPUTS], same_story, weights)
    networks = [
        MLPClassifier((HIDDEN_UNITS,), "tanh", solver="lbfgs", alpha=PENALTY, max_iter=2000, random_state=seed).fit(
            scaled, same_story, weights
        )
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    slopes = plain.coef_[0] / spread[PLAIN_INPUTS]
    return {
        "plain": PLAIN_SHARE * slopes,
        "hidden": hidden,
        "hidden_bias": np.hstack([network.intercepts_[0] for network in networks]) - centre @ hidden,
        "output": np.hstack([network.coefs_[1][:, 0] for network in networks]) * (1 - PLAIN_SHARE) / NETWORKS,
        "output_bias": (1 - PLAIN_SHARE) * np.mean([network.intercepts_[1] for network in networks])
        + PLAIN_SHARE * (plain.intercept_[0] - centre[PLAIN_INPUTS] @ slopes),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    try:
        corpora = [corpus for corpus in map(read_corpus, sorted(parser.parse_args().corpora)) if corpus]
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"a corpus cannot be read: {error!r}")
    labelled = [split_by_date(corpus)[0] for corpus in corpora if corpus[0].topic]
    piles = [corpus for corpus in corpora if not corpus[0].topic]
    if not labelled or not all(labelled):
        parser.error("name at least one corpus whose records have a `story`; each must span several dates")
    folder = Path(stories.__file__).parent
    if piles:
        np.savez_compressed(folder / TABLE_FILE, allow_pickle=False, **load(TABLE_FILE) | fit_frequencies(piles))
        load.cache_clear()
    np.savez_compressed(folder / MODEL_FILE, allow_pickle=False, **fit_decision(training_pairs(labelled)))
    print(f"Fitted on {sum(map(len, labelled))} labelled dispatches and {len(piles)} piles; saved in {folder}")


if __name__ == "__main__":
    main()
