from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from newsbeam.core.intake.options import ReadOptions, Subscription
from newsbeam.transforms.io.sources.http import FetchOptions, Poll, load_states, read_spooled
from tests.feed_server import item, rss

START = datetime(2026, 3, 14, 9, tzinfo=UTC)
TEASER = "The Alder valley dam opened on Saturday after nine years of building work, the water board said."
PARAGRAPHS = [
    TEASER,
    "Engineers will fill the reservoir slowly through the spring, checking the wall for movement every single day.",
    "Farmers downstream, who lost two results to floods, said at a café that they would believe it when they saw it.",
]


class Poller:
    """Polls as a run does, every ten minutes of a simulated clock, and keeps what the last poll found."""

    def __init__(self, store):
        self.store = store
        self.now = START - timedelta(minutes=10)

    def __call__(self, *feeds, after=timedelta(minutes=10), commit=True, **options):
        self.now += after
        subscriptions = [Subscription(feed) if isinstance(feed, str) else feed for feed in feeds]
        self.poll = Poll(self.store, subscriptions, self.now, FetchOptions(**options))
        results = [read_spooled(document, ReadOptions(self.now)) for document in self.poll.documents]
        unreadable = [result.failure for result in results if result.failure]
        self.dispatches = [dispatch for result in results for dispatch in result.dispatches]
        self.failures = dict(self.poll.failures + unreadable)
        if commit:
            self.poll.commit(unreadable)
        return sorted(dispatch.title for dispatch in self.dispatches)

    @property
    def states(self):
        return load_states(self.store)

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in Path(self.store.root).rglob("*") if path.is_file())


def opml(*urls, folder="World"):
    outlines = "".join(f'<outline type="rss" text="Feed" xmlUrl="{url}"/>' for url in urls)
    return f'<opml version="2.0"><body><outline text="{folder}">{outlines}</outline></body></opml>'


def home_page(feed):
    link = f'<link rel="alternate" type="application/rss+xml" href="{feed}">'
    return f"<!doctype html><html><head><title>Gazette</title>{link}</head><body>Welcome</body></html>"


def page(paragraphs):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"<!doctype html><html><body><nav><a href='/'>Home</a></nav><article>{body}</article></body></html>"


def feed_of(server, *links):
    return server.serve("/feed", rss(*(item(f"Dam {n}", link=link, text=TEASER) for n, link in enumerate(links))))


def texts(poller, *feeds, **options):
    poller(*feeds, full_text=True, **options)
    return [dispatch.text for dispatch in poller.dispatches]


def self_signed(address):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    years = (datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2120))
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *years)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + builder.sign(key, hashes.SHA256()).public_bytes(pem)
