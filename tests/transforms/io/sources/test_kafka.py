"""What is refused before any broker is asked. tests/cluster has the rest."""

import pytest

from newsbeam.core import UsageError
from newsbeam.transforms import ReadFromFeeds
from tests.news import files_holding

SECRET = "tide-table-47"


@pytest.mark.parametrize(
    "address", [f"desk:{SECRET}@127.0.0.1:1/wire", f"127.0.0.1:1/wire?sasl.password={SECRET}", "127.0.0.1:1", "/wire"]
)
def test_a_wrong_address_is_refused_and_not_repeated(newsbeam, store, address):
    done = newsbeam("run", f"kafka://{address}", "--output", store)
    assert (done.status, "kafka://HOST:PORT/TOPIC" in done.err, SECRET in done.err) == (2, True, False)
    assert not store.exists()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (f"# ours\nsasl.password {SECRET}", "line 2 is not NAME=VALUE"),
        (f"sasl.pasword={SECRET}", "sasl.pasword"),
        (f'sasl.jaas.config=Module required password="{SECRET}";', "JAAS"),
        (f"sasl.password={SECRET}\nsecurity.protocol={SECRET}", "security.protocol"),
        (None, "kafka.properties"),
    ],
)
def test_wrong_settings_are_named_without_their_secrets(newsbeam, store, tmp_path, settings, cause):
    config = tmp_path / "kafka.properties"
    if settings:
        config.write_text(settings)
    done = newsbeam("run", "kafka://127.0.0.1:1/wire", "--output", store, "--kafka-config", config)
    assert (done.status, cause in done.err, SECRET in done.err) == (3, True, False)
    assert files_holding(store, SECRET) == []


def test_a_list_of_feeds_cannot_name_a_topic(newsbeam, store, tmp_path):
    listed = tmp_path / "feeds.opml"
    listed.write_text(f'<opml><body><outline xmlUrl="kafka://desk:{SECRET}@127.0.0.1:1/wire"/></body></opml>')
    done = newsbeam("run", listed, "--output", store)
    assert (done.status, "an INPUT of its own" in done.err, SECRET in done.err) == (3, True, False)


def test_the_transform_points_to_beams_own_source():
    with pytest.raises(UsageError, match="ReadFromKafka"):
        ReadFromFeeds("kafka://127.0.0.1:1/wire")
