"""What a feed repeats around its items joins none of them. The files are fictional and model-written."""

from pathlib import Path

import pytest

from tests.news import NOW, record, table

CASES = Path(__file__).parents[1] / "cases"
NEWS = [
    "Ferry runs aground off Port Averil in fog",
    "Central bank cuts its interest rate",
    "Museum buys a painting found in an attic",
    "Beekeepers report heavy winter losses",
    "Orvanne library extends its opening hours",
    "Marathon record falls in Tellmark",
]


@pytest.mark.parametrize(
    ("name", "stories"),
    [
        ("reddit.xml", 24),
        ("wordpress-en.xml", 24),
        ("hnrss.xml", 4),
        ("newsapi-cut.json", 2),
        ("wordpress-de.xml", 2),
        ("wordpress-es.xml", 2),
    ],
)
def test_a_feeds_wrapping_joins_nothing(newsbeam, store, name, stories):
    assert newsbeam("run", CASES / name, "--output", store, "--now", NOW).status == 0
    rows = table(store, "summaries")
    assert len(rows) == stories
    assert not any(footer in row["summary"] for row in rows for footer in ("first on", "zuerst auf", "primero en"))


@pytest.mark.parametrize(
    "wrapping",
    [
        "#kestrand #breaking #harbournews #update",
        "Shared by Marek Dossel via Quillon Reader. {number} replies, {number} boosts.",
        "Support independent reporting: become a friend of the Oster Lantern for 4 crowns a month.",
        "{title}, and more in the Lantern's morning letter, edited by Ilse Brandvik.",
    ],
)
@pytest.mark.parametrize("count", [3, 6])
def test_a_template_never_seen_before_joins_nothing(add, store, wrapping, count):
    add(
        [
            record(str(number), title=title, text=wrapping.format(title=title, number=7 * number), source="Lantern")
            for number, title in enumerate(NEWS[:count])
        ]
    )
    assert len(table(store, "summaries")) == count
