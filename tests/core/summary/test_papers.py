"""Each formula on a case worked out from its definition."""

from math import exp, log, pi, sqrt

import numpy as np
import pytest

from newsbeam.core.settings import Settings
from newsbeam.core.summary import cluster_sentences, score_sentences, select_sentences, split_sentences
from newsbeam.core.summary.classes import fast_global_k_means, weighted_jaccard
from newsbeam.core.summary.groups import Groups
from newsbeam.core.summary.ordering.graph import ClassGraph, class_graph
from newsbeam.core.summary.ordering.orders import paper_route, walk
from newsbeam.core.summary.selection.antecedents import no_antecedents
from tests.core.summary.helpers import dispatch, story, summary_of, texts

# Bodies of 12 and 6 words. "Storms" and "farms" are in both, so their IDF is 0.
FIRST = dispatch(
    "Storms flooded the northern farms.", "Cattle fled the flooded barns at dawn.", title="Storms hit farms"
)
SECOND = dispatch("Storms ruined wheat on the farms.", hour=1)


def features(*dispatches):
    scored = score_sentences(split_sentences([story(*dispatches)]), Settings(method="features"))
    return {name: column[scored.reading.position >= 0] for name, column in scored.features.items()}


def test_term_weight_sums_tf_idf_over_the_words():
    flooded, once, in_second = 2 / 12 * log(2), 1 / 12 * log(2), 1 / 6 * log(2)
    assert features(FIRST, SECOND)["T"] == pytest.approx([flooded + once, flooded + 4 * once, 2 * in_second])


def test_position_falls_from_one():
    assert features(FIRST, SECOND)["P"] == pytest.approx([1, 1 / 2, 1])


def test_title_similarity_takes_the_first_sentence_where_there_is_no_title():
    assert features(FIRST, SECOND)["S"] == pytest.approx([2 / 3, 0, 1])


def test_length_is_a_normal_density():
    deviation = sqrt(2 / 3)
    peak = 1 / (deviation * sqrt(2 * pi))
    assert features(FIRST, SECOND)["L"] == pytest.approx([peak * exp(-3 / 4), peak * exp(-3 / 4), peak])


def test_features_are_zero_where_they_are_undefined():
    found = features(dispatch("Storms ruined wheat on the farms.", title="It is what it is"))
    assert (found["L"].tolist(), found["S"].tolist()) == ([0], [0])


@pytest.mark.parametrize(
    ("weights", "opening"), [("1:0:0:0", "Cattle"), ("0:0:0:1", "Storms ruined"), ("0:1:0:0", "Storms flooded")]
)
def test_the_weights_decide(weights, opening):
    (chosen,) = texts(summary_of(FIRST, SECOND, method="features", weights=weights, words=7))
    assert chosen.startswith(opening)


def test_the_score_is_the_weighted_sum():
    found, summary = features(FIRST, SECOND), summary_of(FIRST, SECOND, method="features", order="date")
    expected = found["T"] + 2 * found["P"] + found["S"] + found["L"]
    assert [sentence.score for sentence in summary.sentences] == pytest.approx(expected, abs=1e-4)


def test_features_has_no_step_against_repetition_and_cbseas_has():
    again = [dispatch(f"Storms ruined wheat on the {kind} farms.") for kind in ("northern", "southern")]
    other = dispatch("Parliament debated fishing quotas all night.")
    assert len(summary_of(*again, other, method="features", words=44).sentences) == 3
    assert [text[:6] for text in texts(summary_of(*again, other, method="cbseas", words=44, order="date"))] == [
        "Storms",
        "Parlia",
    ]


def test_global_centrality_is_the_cosine_with_the_centroid():
    found = features(dispatch("Storms ruined the wheat.", "Storms closed the roads."))["global centrality"]
    storms, other = 2 * log(2), log(3)
    assert found == pytest.approx([(storms + 2 * other) / sqrt(3 * (storms**2 + 4 * other**2))] * 2)


def test_weighted_jaccard():
    # Sentence 0 holds words 0 and 1, and sentence 1 holds words 1 and 2.
    found = weighted_jaccard(
        Groups(np.zeros(2, int), 1), np.array([0, 0, 1, 1]), np.array([0, 1, 1, 2]), np.array([1, 2, 5])
    )
    assert found.tolist() == [[1, 2 / 8], [2 / 8, 1]]


def test_k_means_seeds_a_class_with_the_worst_represented_sentence():
    similarity = np.array(
        [[1, 0.6, 0.2, 0.1, 0], [0.6, 1, 0.6, 0.1, 0], [0.2, 0.6, 1, 0, 0], [0.1, 0.1, 0, 1, 0.5], [0, 0, 0, 0.5, 1]]
    )
    medoid, local = fast_global_k_means(Groups(np.zeros(5, int), 1), similarity, 2)
    assert medoid.tolist() == [1, 1, 1, 3, 3]
    assert local == pytest.approx([1.8 / 3, 2.2 / 3, 1.8 / 3, 0.75, 0.75])


def test_edges_count_pairs_for_du_and_distances_for_dr():
    lines = [
        f"The {word} council met in the old hall." for word in ["north", "south", "east", "west", "upper", "lower"]
    ]
    settings = Settings(method="features", words=16)
    scored = score_sentences(split_sentences([story(dispatch(*lines[:4]), dispatch(*lines[4:]))]), settings)
    _, selected = select_sentences((), cluster_sentences(scored, settings), settings)
    # A's position minus B's is -2 and -3 in the first dispatch, and +1 in the second.
    graph = class_graph(selected, np.array([0, -1, 1, 1, 1, 0]))
    assert graph.du.tolist() == [[0, -1 / 3], [1 / 3, 0]]
    assert graph.dr.tolist() == [[0, -4 / 6], [4 / 6, 0]]


DU = np.array([[0, 0.5, -0.2, 0], [-0.5, 0, -1, 0], [0.2, 1, 0, 0], [0, 0, 0, 0]])
DR = np.array([[0, 0.9, -0.2, 0], [-0.9, 0, -0.3, 0], [0.2, 0.3, 0, 0], [0, 0, 0, 0]])


@pytest.mark.parametrize(
    ("order", "score", "expected"),
    [
        ("score", [2, 3, 1, 4], [3, 1, 0, 2]),
        ("date", [2, 3, 1, 4], [0, 1, 2, 3]),
        ("du", [2, 3, 1, 4], [1, 2, 3, 0]),  # from 2 no edge is negative: it jumps to the least sum
        ("dr", [2, 3, 1, 4], [1, 0, 2, 3]),
        ("du-score", [4, 3, 1, 2], [0, 2, 1, 3]),
        ("du-weighted", [3, 4, 1, 2], [1, 0, 2, 3]),  # the strong edge to the poor class 2 is weakened
    ],
)
def test_the_walk(order, score, expected):
    nodes = Groups(np.zeros(4, int), 1)
    route = paper_route(order, nodes, np.array(score, float), ClassGraph(DU, DR))
    assert walk(nodes, route, no_antecedents(4)).tolist() == expected
