"""Fitting the networks in the order in which linking asks them, each on what the earlier ones really give it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import numpy as np

from ....core.arrays import Floats, Ints, least
from ....core.model import Window
from ....core.networks import Inputs, Network
from ....core.settings import Settings
from ....core.stories.arrivals import Arrival, arrivals
from ....core.stories.belonging import accompanied, member_inputs
from ....core.stories.copies import find_originals
from ....core.stories.fitted import FEW, TABLE_SLOTS, UNSEEN, Model, among_few
from ....core.stories.following import follow
from ....core.stories.grouping import Grouping
from ....core.stories.members import Members
from ....core.stories.pairs import Candidates, Edges, find_candidates
from ....core.stories.profiles import Profiles, by_language
from ....core.stories.spellings import FIELDS
from ....core.stories.trace import Placed, Trace
from ....core.stories.weighing import term_inputs, unweighed, weigh
from ....core.text.words import UNSPACED
from .corpora import Corpus, profiled_windows
from .events import examples_of, in_two_languages
from .examples import UNCLEAR, member_examples, merge_examples, pair_examples, term_examples
from .networks import Examples, Shape, fit_chance
from .variants import Variant, variants_of

# Few corpora have several languages, so the network for events sees only the plainest inputs.
_EVENT_INPUTS = [
    *(f"{view} cosine" for view in ("words", "spread", "names", "title")),
    *("lesser's size", "greater's size", "greater's words", "words cohesion", "spread cohesion"),
    *("spread product", "best term's share", "gap", "rival", *FIELDS),
]
LONGEST_FOR_EVENTS = 20  # scenes of a variant
# Small crowds teach little of groups, so there a merge goes mostly by the chances of its pairs.
_FEW_MERGE_INPUTS = [
    *("mean chance", "best odds", "linkage", "story cosine", "silence", "same source"),
    *(f"{side}'s {trait}" for side in ("lesser", "greater") for trait in ("size", "presence", "share of outer chance")),
]
SHAPES = {
    "evidence": Shape((24,), steps=4000, penalty=0.05),
    "spread": Shape((24,), steps=4000, penalty=0.05),
    "pair": Shape((48, 16), steps=8000, penalty=0.25),
    "merge": Shape((48, 16), steps=8000, penalty=0.2, copies=3),
    among_few("evidence"): Shape((24,), steps=3500, penalty=0.03, copies=3),
    among_few("spread"): Shape((16,), steps=1000, penalty=0.05),
    among_few("pair"): Shape((32, 16), steps=3000, penalty=0.25, copies=5),
    among_few("merge"): Shape((16,), steps=2000, penalty=0.5, copies=3, inputs=_FEW_MERGE_INPUTS),
    "member": Shape((16,), steps=2400, penalty=2, copies=2),
    "event": Shape((), steps=2000, penalty=1, inputs=_EVENT_INPUTS),
}

CrowdExamples = tuple[int, Examples]  # with the crowd in which they were met
Manner = Callable[[Grouping, Floats], Floats]  # of merging, given each link's chance


@dataclass(eq=False)
class Scene:
    """One language in one window of a variant. The last fields are filled in as fitting goes on."""

    window: Window
    profiles: Profiles
    past: Sequence["Scene"]
    labels: Ints  # by dispatch
    variant: Variant
    members: Members
    arrivals: list[Arrival]
    terms: list[tuple[Examples, Examples]] = field(init=False)  # by arrival, like the next: of evidence, and of spread
    candidates: list[Candidates] = field(init=False)
    placed: Placed = field(init=False)

    @property
    def everyone(self) -> Members:
        return Members.stack([scene.members for scene in (*self.past, self)])

    @cached_property
    def all_labels(self) -> Ints:
        return np.concatenate([scene.labels for scene in (*self.past, self)])

    def by_crowd(self, by_arrival: Iterable[Examples]) -> Iterator[CrowdExamples]:
        return ((arrival.crowd, self.weighed(one)) for arrival, one in zip(self.arrivals, by_arrival, strict=True))

    def weighed(self, examples: Examples) -> Examples:
        joining = self.variant.joining * examples.chances
        both = joining + 1 - examples.chances
        return Examples(examples.inputs, joining / both, examples.weights * self.variant.weight * both)


def stage(corpus: Corpus, tables: Mapping[str, Ints]) -> list[list[Scene]]:
    """The scenes of each of the corpus's variants, in order."""
    return [list(_scenes(variant, _without_some(tables, variant.unlisted))) for variant in variants_of(corpus)]


def _without_some(tables: Mapping[str, Ints], share: float) -> Model:
    if not share:
        return Model(tables, {})
    is_unlisted = np.arange(TABLE_SLOTS) % 100 < 100 * share
    return Model({language: np.where(is_unlisted, UNSEEN, table) for language, table in tables.items()}, {})


def _scenes(variant: Variant, model: Model) -> Iterator[Scene]:
    settings, numbers = Settings(), {"": UNCLEAR}
    latest: dict[str, list[Scene]] = defaultdict(list)
    for window, table in profiled_windows(variant.dispatches, settings):
        for profiles in by_language(table):
            past = [scene for scene in latest[profiles.language] if settings.remembers(scene.window, window)]
            labels = np.array([numbers.setdefault(story, len(numbers)) for story in profiles.topics])
            start, originals = sum(len(one.labels) for one in past), find_originals(profiles, None, model)
            arrived = list(arrivals(profiles, start, originals))
            scene = Scene(window, profiles, past, labels, variant, unweighed(profiles), arrived)
            everyone = scene.everyone
            inputs = (term_inputs([one], everyone, profiles.language, model) for one in arrived)
            scene.terms = [term_examples(next(inputs), one, everyone, scene.all_labels) for one in arrived]
            latest[profiles.language] = [*past, scene]
            yield scene


def fit(variants: Sequence[Sequence[Scene]], tables: Mapping[str, Ints]) -> Model:
    scenes = [scene for variant in variants for scene in variant]
    networks: dict[str, Network] = {}
    model = Model(tables, networks)

    def learn(name: str, met: Sequence[CrowdExamples], is_final: bool = True) -> None:
        """Each of the two networks also learns a little beyond its own crowds."""
        for key, least_crowd, most in ((name, FEW / 2, np.inf), (among_few(name), 0, FEW * 1.5)):
            shape = SHAPES[key] if is_final else SHAPES[key]._replace(copies=1)
            networks[key] = fit_chance([examples for crowd, examples in met if least_crowd < crowd <= most], shape)

    for at, name in enumerate(("evidence", "spread")):
        learn(name, [met for scene in scenes for met in scene.by_crowd(both[at] for both in scene.terms)])
    learn("pair", [met for scene in scenes for met in scene.by_crowd(_pairs(scene, model))])

    # Each pass adds the merges that the last one's network meets, so it learns from its own mistakes.
    merges: list[CrowdExamples] = []
    members: list[Examples] = []
    for manner in (_boldly, _by_halves, _plainly):
        for scene in scenes:
            _place(scene, model, manner, merges, members)
        learn("merge", merges, is_final=manner is _plainly)
    networks["member"] = fit_chance(members, SHAPES["member"])
    networks["event"] = fit_chance([one for crowd, one in _events(variants) if crowd > FEW / 2], SHAPES["event"])
    return model


def _boldly(_: Grouping, chances: Floats) -> Floats:
    """It meets the overgrown groups that the network must learn to refuse."""
    return np.sqrt(chances)


def _by_halves(grouping: Grouping, chances: Floats) -> Floats:
    """It leaves big stories in two large parts, which are otherwise too seldom met to learn from."""
    half = least(grouping.groups, grouping.graph.numbers, len(grouping.sizes)) % 2
    one, other = grouping.links.one, grouping.links.other
    stays_apart = (half[one] != half[other]) & (np.minimum(grouping.sizes[one], grouping.sizes[other]) > 2)
    return np.where(stays_apart, np.minimum(chances, 0.3), chances)


def _plainly(_: Grouping, chances: Floats) -> Floats:
    return chances


def _pairs(scene: Scene, model: Model) -> list[Examples]:
    everyone, inputs = scene.everyone, (evidence.inputs for evidence, _ in scene.terms)
    scene.members = Members.stack([weigh([one], everyone, next(inputs), model) for one in scene.arrivals])
    compared = scene.everyone.essence()
    scene.candidates = [find_candidates(compared, [one]) for one in scene.arrivals]
    return [pair_examples(one, scene.all_labels) for one in scene.candidates]


def _place(scene: Scene, model: Model, manner: Manner, merges: list[CrowdExamples], members: list[Examples]) -> None:
    """Adds what it meets to the two lists."""

    def judge(grouping: Grouping, inputs: Inputs) -> Floats:
        crowd, labels = grouping.graph.crowd, scene.all_labels[grouping.graph.numbers]
        merges.append((crowd, scene.weighed(merge_examples(grouping, inputs, labels))))
        if "merge" not in model.networks:
            return manner(grouping, inputs["mean chance"].astype(float))
        return manner(grouping, model.network("merge", crowd).chance(inputs))

    past, everyone = Placed.stack([earlier.placed for earlier in scene.past]), scene.everyone.essence()
    edges = [edges for one in scene.candidates for edges in one.edges(model)]
    stories, start = follow(everyone, past.stories, zip(scene.arrivals, edges, strict=True), judge), len(past.members)
    if len(judged := accompanied(stories, start)):
        inputs = member_inputs(everyone, stories, Edges.stack(edges), judged)
        members.append(scene.weighed(member_examples(inputs, stories[judged], scene.all_labels[judged])))
    ids = [*past.story_ids, *scene.profiles.ids]
    story_ids = [ids[story] for story in stories[start:].tolist()]
    scene.placed = Placed(scene.members, scene.profiles.ids, story_ids, story_ids, [])


def _events(variants: Sequence[Sequence[Scene]]) -> list[CrowdExamples]:
    """In crowds, those between real languages weigh as much in all as those between made-up ones."""
    real, made_up = list[CrowdExamples](), list[CrowdExamples]()
    for scenes in variants:
        languages = {scene.profiles.language for scene in scenes}
        labels = {name: label for one in scenes for name, label in zip(one.profiles.ids, one.labels, strict=True)}
        # Small feeds and sparse corpora would take long, and teach little.
        if languages & UNSPACED or len(labels) <= FEW / 2 or len(scenes) > LONGEST_FOR_EVENTS:
            continue
        traces = [
            Trace(window, {scene.profiles.language: scene.placed for scene in same_window})
            for window, same_window in groupby(scenes, lambda scene: scene.window)
        ]
        kind, traces = (real, traces) if len(languages) > 1 else (made_up, list(map(in_two_languages, traces)))
        kind += [(crowd, scenes[0].weighed(examples)) for crowd, examples in examples_of(traces, labels)]
    totals = [sum(one.weights.sum() for crowd, one in kind if crowd > FEW) for kind in (made_up, real)]
    scale = totals[0] / totals[1] if all(totals) else 1
    return [*made_up, *((crowd, one._replace(weights=one.weights * scale)) for crowd, one in real)]
