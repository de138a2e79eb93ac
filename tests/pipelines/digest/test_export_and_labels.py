import csv
import io
import re
import tomllib
from importlib.resources import files

import pytest

from tests.pipelines.digest.helpers import (
    HOSTILE,
    headlines,
    hostile_rows,
    quake,
    row,
    save,
    shown_stories,
    source,
    three_days,
)

LANGUAGES = ["en", "fr", "de", "es", "zh"]


def test_json_and_csv_hold_the_stories_shown_in_their_order(newsbeam, store, tmp_path):
    save(store, [*three_days(), *quake()])
    shown = headlines(newsbeam("digest", store).out)
    stories = shown_stories(newsbeam("digest", store, "--format", "json"))
    assert [story["headline"] for story in stories] == shown
    assert [other["language"] for other in stories[0]["other_languages"]] == ["fr", "de"]
    assert (stories[1]["story_id"], stories[1]["summary"]) == ("flood", "Sentence from flood4.")
    newsbeam("digest", store, "--output", tmp_path / "news.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "news.csv").read_text())))
    assert [one["headline"] for one in rows] == shown
    assert rows[1]["urls"].split() == [source["url"] for source in stories[1]["sources"]]


@pytest.mark.parametrize("command", [["digest"], ["search", "said"]])
def test_json_keeps_hostile_text_whole_but_inert(newsbeam, store, command):
    save(store, hostile_rows())
    done = newsbeam(command[0], store, *command[1:], "--format", "json")
    assert {story["headline"] for story in shown_stories(done)} == set(HOSTILE)
    assert not re.search("[<\x1b\u202e]", done.out)


@pytest.mark.parametrize("command", [["digest"], ["search", "sum"]])
def test_no_cell_is_a_formula(newsbeam, store, command):
    formulas = ["=SUM(1,2)", "+SUM(1)", "-SUM(1)", "@SUM(1)", "\t=SUM(1)", "\x1b=SUM(2)", '\r\n=SUM("a","b")']
    rows = [row(f"s{n}", source(f"s{n}", 1, title=it, source=it), says=it, topic=it) for n, it in enumerate(formulas)]
    save(store, rows)
    header, *lines = csv.reader(io.StringIO(newsbeam(command[0], store, *command[1:], "--format", "csv").out))
    assert [len(line) for line in lines] == [len(header)] * len(formulas)
    assert not [cell for line in lines for cell in line if cell.lstrip().startswith(tuple("=+-@"))]
    assert "'=SUM(1,2)" in {line[header.index("headline")] for line in lines}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_label_with_the_same_blanks(language):
    def blanks(value):
        if isinstance(value, dict):
            return {key: blanks(one) for key, one in value.items()}
        return set(re.findall(r"{(\w+)}", str(value)))

    english, other = (files("newsbeam.pipelines.digest.labels") / f"{code}.toml" for code in ("en", language))
    assert blanks(tomllib.loads(other.read_text("utf-8"))) == blanks(tomllib.loads(english.read_text("utf-8")))


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        ("fr", ["Les dernières 24 heures", "mercredi 5 mars 2031", "3 médias", "Aussi en allemand"]),
        ("de", ["Die letzten 24 Stunden", "Mittwoch, 5. März 2031", "3 Medien", "Auch auf Französisch"]),
        ("es", ["Las últimas 24 horas", "miércoles, 5 de marzo de 2031", "3 medios", "También en alemán"]),
        ("zh", ["过去24小时", "2031年3月5日星期三", "3家媒体", "另有德语报道"]),
        ("it", ["The last 24 hours", "Wednesday 5 March 2031", "3 outlets", "Also in German"]),
    ],
)
def test_labels_come_in_the_readers_language(newsbeam, store, tmp_path, language, parts):
    save(store, [*three_days(), *quake()])
    newsbeam("digest", store, "--locale", language, "--format", "html", "--output", tmp_path / "site")
    pages = [newsbeam("digest", store, "--locale", language, "--format", one).out for one in ("text", "markdown")]
    for page in (*pages, (tmp_path / "site/index.html").read_text()):
        assert [part for part in parts if part not in page] == []


def test_a_language_filter_brings_its_labels(newsbeam, store):
    save(store, three_days())
    assert newsbeam("digest", store, "--language", "fr").out.startswith("Les dernières 24 heures\n")
    assert newsbeam("digest", store, "--language", "fr", "--locale", "en").out.startswith("The last 24 hours\n")
