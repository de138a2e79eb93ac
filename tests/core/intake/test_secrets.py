import random
import string
from hashlib import sha256

import pytest

from newsbeam.core.intake.secrets import feed_name, scrub, without_digests

SITE = "https://post.example"
PRIVATE = [
    *(f"{SITE}/rss?a=1&{name}={{}}" for name in ("api_key", "auth_key", "private_key", "passkey", "jwt", "key")),
    *(f"{SITE}/rss?{name}={{}}&user=ann" for name in ("subscription-key", "feed", "unheard_of", "id")),
    *(SITE + rest for rest in ("/{}/rss", "/private/{}.xml", "/rss;auth={}", "/rss?{}", "/rss#{}", "/feed-{}/")),
    *(f"https://{login}@post.example/rss" for login in ("me:{}", "{}", "me:{}@x", "me:{}/#?")),
    "https://{}.feeds.post.example/rss",
]
TOKENS = ["9f86d081884c7d659a2f", "Zx8Qw3Lm0Pv7Rt2K", "0b9e2c1a-7f3d-4e55-9a10-3c2b1d0e9f88", "SECRETVALUE123456"]


@pytest.mark.parametrize("form", PRIVATE)
@pytest.mark.parametrize("token", TOKENS)
def test_a_token_is_hidden_wherever_it_stands(form, token):
    name = feed_name(form.format(token))
    assert token not in name
    assert "post.example/" in name
    assert feed_name(name) == name
    assert without_digests(name) == without_digests(feed_name(form.format(TOKENS[0])))


@pytest.mark.parametrize("form", PRIVATE)
def test_a_token_is_hidden_in_any_text(form):
    text = f"<link>{SITE}/a/{TOKENS[1]}?u={TOKENS[1]}</link> Your key is {TOKENS[1]}."
    assert TOKENS[1] not in scrub(text, form.format(TOKENS[1]))


@pytest.mark.parametrize("alphabet", [string.ascii_letters + string.digits + "-_", "0123456789abcdef"])
def test_random_tokens_in_a_path_are_recognised(alphabet):
    chance = random.Random(0)
    tokens = ["".join(chance.choices(alphabet, k=20)) for _ in range(1000)]
    assert sum(token in feed_name(f"{SITE}/{token}/rss") for token in tokens) <= 2


@pytest.mark.parametrize(
    "address",
    [
        *(f"{SITE}:8080/@ann/rss", f"{SITE}/?feed=rss2&cat=12", f"{SITE}/rss/search?q=ferry+strike&hl=en&ceid=US:en"),
        *(f"{SITE}/worldcup2026/MiddleEastNews/rss20.xml", f"{SITE}/wirtschaftsnachrichten/100003114/rss#2"),
        *(f"{SITE}/videos.xml?channel_id=UCx9Qw3Lm0Pv7Rt2KZx8Qw3L", f"{SITE}/%E6%96%B0%E9%97%BB/rss?topic="),
        *("/data/9f86d081884c7d659a2f/a.xml", "s3://bucket/9f86d081884c7d659a2f/a?.csv", r"C:\in\a.csv"),
    ],
)
def test_what_is_plainly_harmless_stays(address):
    assert feed_name(address) == address


def test_a_short_key_is_hidden_but_ordinary_links_stay_whole():
    address = f"{SITE}/rss?key=2026&blog=7734&desk=world"
    assert not any(value in feed_name(address) for value in ("2026", "7734", "world"))
    ordinary = f"{SITE}/world/2026/a?blog=7734&desk=world&key=20261&monkey=2026 The world in 2026"
    assert scrub(ordinary, address) == ordinary
    for link in ("/a?key=2026", "/a?b=1&amp;key=2026", r"/a?b=1\u0026key=2026", "/out?to=a%3Fkey%3D2026"):
        assert "2026" not in scrub(link, address)


def test_the_digest_of_a_short_key_confirms_no_guess():
    names = [feed_name(f"{SITE}/rss?key={pin:04}") for pin in range(10_000)]
    assert names.count(names[4821]) > 20
    assert len(set(names)) > 200


def test_a_name_from_format_1_gives_the_name_of_its_address():
    digest = sha256(b"'s3cret'").hexdigest()[:8]
    stored = f"{SITE}/{TOKENS[0]}/rss?token=hidden-{digest}&passkey=abc"
    assert feed_name(stored) == feed_name(f"https://me:pw@post.example/{TOKENS[0]}/rss?token=s3cret&passkey=abc")
