"""The ordering stage, which ends in the rows of the summaries table."""

from ...model import Sentence, Summary
from ...settings import Settings
from ...text.event_dates import event_date
from ..fitted import Model
from ..rows import make_rows
from ..selection.selected import Selected
from .graph import ClassGraph
from .orders import auto_route, paper_route, walk


def order(selected: Selected, graph: ClassGraph, settings: Settings, model: Model) -> list[Summary]:
    cited = cite(selected, settings)
    if settings.order == "auto":
        route = auto_route(selected, graph, [sentence.event_date for sentence in cited], model)
    else:
        route = paper_route(settings.order, selected.stories, selected.score, graph)
    ordered = [cited[at] for at in walk(selected.stories, route, selected.antecedents).tolist()]
    return make_rows(selected, selected.stories.split(ordered))


def cite(selected: Selected, settings: Settings) -> list[Sentence]:
    scored = selected.clustered.scored
    sentences, index = scored.reading.sentences, scored.reading.index[scored.pool[selected.chosen]]
    texts = [sentences.text[at] for at in index.tolist()]
    dispatches = [sentences.dispatches[at] for at in sentences.dispatch[index].tolist()]
    columns = texts, dispatches, sentences.position[index].tolist(), selected.score.round(4).tolist()
    return [
        Sentence(text, dispatch.dispatch_id, position, score, event_date(text, dispatch, settings.timezone))
        for text, dispatch, position, score in zip(*columns, strict=True)
    ]
