"""The secrets in a feed's URL go to that feed's server, and nowhere else."""

import re
from base64 import b64encode
from urllib.parse import SplitResult, unquote_to_bytes, urljoin, urlsplit

from .....core.intake.links import without_credentials
from .responses import Response


class Credentials:
    def __init__(self, url: str) -> None:
        self._url = urlsplit(url)
        self._login = self._url.netloc.rpartition("@")[0]
        public = urlsplit(without_credentials(url)).query.split("&")
        self._tokens = [pair for pair in self._url.query.split("&") if pair.partition("=")[2] and pair not in public]

    def headers_for(self, url: str) -> dict[str, str]:
        if not self._login or not self._is_own(urlsplit(url)):
            return {}
        user, _, password = self._login.partition(":")
        return {"Authorization": "Basic " + b64encode(unquote_to_bytes(f"{user}:{password}")).decode()}

    def lend(self, url: str) -> str:
        """The feeds of a private site's page or list need its login too."""
        origin = f"{self._url.scheme}://{self._url.netloc.rpartition('@')[2]}/"
        return url.replace("//", f"//{self._login}@", 1) if self._login and url.startswith(origin) else url

    def may_be_stored(self, url: str) -> bool:
        """A server may move a token to where it can't be recognised, such as into the path."""
        return url == without_credentials(url) and not any(token.partition("=")[2] in url for token in self._tokens)

    def withhold(self, url: str) -> str:
        """Redirects often carry the whole query along, also to other hosts."""
        parts = urlsplit(url)
        if self._is_own(parts) or not self._tokens:
            return url
        return parts._replace(query="&".join(p for p in parts.query.split("&") if p not in self._tokens)).geturl()

    def scrubbed(self, response: Response) -> Response:
        """Private feeds often repeat their secrets in their links."""
        body = response.body
        if self._login:
            body = body.replace(f"//{self._login}@".encode(), b"//")
        for token in self._tokens:
            name, value = (re.escape(part.encode()) for part in token.split("=", 1))
            body = re.sub(rb"(?<=[?&;]%s=)%s(?![\w%%-])" % (name, value), b"", body)
        url = response.url if self.may_be_stored(response.url) else response.url.partition("?")[0]
        return response._replace(url=url if self.may_be_stored(url) else urljoin(url, "/"), body=body)

    def _is_own(self, url: SplitResult) -> bool:
        own = self._url
        if str(url.hostname).removeprefix("www.") != str(own.hostname).removeprefix("www."):
            return False
        is_upgrade = url.scheme == "https" and own.scheme == "http" and _port(url) == 443
        return is_upgrade or (url.scheme, _port(url)) == (own.scheme, _port(own))


def _port(url: SplitResult) -> int:
    return url.port or (443 if url.scheme == "https" else 80)
