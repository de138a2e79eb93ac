"""The secrets in a feed's URL go to that feed's server, and nowhere else."""

from base64 import b64encode
from urllib.parse import SplitResult, unquote_to_bytes, urlsplit

from w3lib.encoding import html_to_unicode

from .....core.intake.secrets import credential_pairs, feed_name, has_secrets, scrub


class Credentials:
    def __init__(self, url: str, named_url: str) -> None:
        """`named_url` is the user's own that led here: the feeds of a private list may repeat its token."""
        self._url = urlsplit(url)
        self._login = self._url.netloc.rpartition("@")[0]
        self._tokens = credential_pairs(url)
        self._addresses = set(filter(has_secrets, (url, named_url)))

    def headers_for(self, url: str) -> dict[str, str]:
        if not self._login or not self._is_own(urlsplit(url)):
            return {}
        user, _, password = self._login.partition(":")
        return {"Authorization": "Basic " + b64encode(unquote_to_bytes(f"{user}:{password}")).decode()}

    def lend(self, url: str) -> str:
        """The feeds of a private site's page or list need its login too."""
        origin = f"{self._url.scheme}://{self._url.netloc.rpartition('@')[2]}/"
        return url.replace("//", f"//{self._login}@", 1) if self._login and url.startswith(origin) else url

    def withhold(self, url: str) -> str:
        """Redirects often carry the whole query along, also to other hosts."""
        parts = urlsplit(url)
        if self._is_own(parts) or not self._tokens:
            return url
        return parts._replace(query="&".join(p for p in parts.query.split("&") if p not in self._tokens)).geturl()

    def led_to(self, url: str) -> None:
        """A private feed's redirect may trade its token for another."""
        if self._addresses:
            self._addresses.add(url)

    def may_be_stored(self, url: str) -> bool:
        return url == feed_name(url) == self.scrub(url)

    def base_url(self, url: str) -> str:
        """What a body's relative links need of the URL that it came from."""
        return url if self.may_be_stored(url) else self.scrub(url.partition("?")[0])

    def scrub(self, text: str) -> str:
        for address in sorted(self._addresses):
            text = scrub(text, address)
        return text

    def scrub_body(self, body: bytes, content_type: str | None) -> bytes:
        """Private feeds often repeat their secrets in their links. A byte order mark overrules the old charset."""
        if not self._addresses:
            return body
        _, text = html_to_unicode(content_type, body)
        return body if (scrubbed := self.scrub(text)) == text else scrubbed.encode("utf-8-sig")

    def _is_own(self, url: SplitResult) -> bool:
        own = self._url
        if str(url.hostname).removeprefix("www.") != str(own.hostname).removeprefix("www."):
            return False
        is_upgrade = url.scheme == "https" and own.scheme == "http" and _port(url) == 443
        return is_upgrade or (url.scheme, _port(url)) == (own.scheme, _port(own))


def _port(url: SplitResult) -> int:
    return url.port or (443 if url.scheme == "https" else 80)
