"""Expands what the user named into files to read and feeds to fetch."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from ....core.errors import InputError
from ....core.intake.limits import MAX_LIST_DEPTH
from ....core.intake.links import is_web_url
from ....core.intake.lists import read_list
from ....core.intake.markup import one_line
from ....core.intake.options import Document, Subscription
from ....core.intake.secrets import feed_name, scrub, without_login
from ....core.intake.sniff import HEAD_BYTES, sniff
from ....core.model import Failure
from .. import files
from ..store import archive_folders, is_derived_table, stores_among
from .documents import FEED_SUFFIXES, JSON_SUFFIXES, TABLE_SUFFIXES, suffix_of
from .kafka import is_kafka_url
from .streams import read_start

_RECORD_SUFFIXES = (*JSON_SUFFIXES, *TABLE_SUFFIXES, "parquet")
_INPUT_SUFFIXES = (*_RECORD_SUFFIXES, *FEED_SUFFIXES, "opml", "txt")
_WILDCARD = re.compile(r"[*?[]")


class Inputs(NamedTuple):
    documents: list[Document]
    feeds: list[Subscription]  # with their credentials, for fetching
    failures: list[Failure]


def resolve_inputs(inputs: Sequence[Subscription]) -> Inputs:
    """Each file and feed comes once, with what was first said of it."""
    resolver = _Resolver()
    for subscription in inputs:
        resolver.add(subscription, 0)
    return Inputs(list(resolver.documents.values()), list(resolver.feeds.values()), list(resolver.failures))


class _Resolver:
    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}
        self.feeds: dict[str, Subscription] = {}
        self.failures: dict[Failure, None] = {}
        self._lists: set[str] = set()

    def add(self, subscription: Subscription, depth: int) -> None:
        location = subscription.location
        if is_web_url(location):
            self._add_feed(subscription)
            return
        if is_kafka_url(location):  # a list must not choose the broker that gets the user's login
            self._fail("kafka://", InputError("a list cannot name a topic: give it as an INPUT of its own"))
            return
        try:
            paths = _paths(location)
        except (InputError, OSError, ValueError, ImportError, RuntimeError) as error:  # as Beam's file systems raise
            self._fail(location, error)
            return
        for path in paths:
            try:
                self._add_file(subscription._replace(location=path), depth)
            except InputError as error:
                self._fail(path, error)

    def _add_feed(self, subscription: Subscription) -> None:
        name = without_login(subscription.location)
        first = self.feeds.get(name, subscription)
        logins = [url for url in dict.fromkeys((first.location, subscription.location)) if url != name]
        if len(logins) > 1:
            self._fail(name, InputError("it is listed with two logins, and only the first is used"))
        # Readers export a feed both loose and in its folder.
        self.feeds[name] = _merged(first, subscription)._replace(location=logins[0] if logins else name)

    def _add_file(self, subscription: Subscription, depth: int) -> None:
        path = subscription.location
        if suffix_of(path) in _RECORD_SUFFIXES or not _is_list(path):
            first = self.documents[path].subscription if path in self.documents else subscription
            self.documents[path] = Document(path, _merged(first, subscription))
        elif depth >= MAX_LIST_DEPTH:
            raise InputError(f"lists name other lists deeper than the limit of {MAX_LIST_DEPTH}")
        elif path not in self._lists:
            self._lists.add(path)
            for listed in read_list(read_start(path), subscription):
                self.add(listed._replace(location=_beside(path, listed.location)), depth + 1)

    def _fail(self, location: str, error: Exception) -> None:
        # A feed's address that was typed without its scheme is taken for a path.
        prefix = "https://" if "://" not in location and re.search(r"\?.*=", location) else ""
        name = feed_name(prefix + location).removeprefix(prefix)
        cause = scrub(str(error).replace(location, name), prefix + location)
        self.failures[Failure(one_line(name), one_line(cause))] = None


def _merged(first: Subscription, second: Subscription) -> Subscription:
    return Subscription(
        first.location,
        first.folder or second.folder,
        first.timezone or second.timezone,
        first.language or second.language,
    )


def _is_list(path: str) -> bool:
    return suffix_of(path) == "opml" or sniff(read_start(path, HEAD_BYTES)) == "list"


def _beside(list_path: str, location: str) -> str:
    folder = list_path.rpartition("/")[0]
    if files.is_remote(list_path) and (location.startswith("file:") or not files.is_remote(location)):
        return f"{folder}/{location}"  # never a local file
    if files.is_remote(location):
        return location
    return os.path.join(folder, os.path.expanduser(location))  # noqa: PTH111, PTH118


def _paths(location: str) -> list[str]:
    if not location.strip():
        raise InputError("an input's name is empty")
    if location.startswith("file://"):
        location = _path_of_url(location)
    path = files.absolute(location)
    if files.exists(path):
        return [path]
    if found := _folder_files(path):
        return found
    if wildcard := _WILDCARD.search(path):
        fixed = path.rfind("/", 0, wildcard.start())
        matches = [match for match in files.matching(path) if not _is_hidden(match[fixed:])]
        # "**" matches every file by itself, so its folders add nothing.
        folders = [] if "**" in path else [match for match in matches if not files.exists(match)]
        found = [files.absolute(match) for match in matches if files.exists(match) and not is_derived_table(match)]
        if found := found + [file for folder in folders for file in _folder_files(files.absolute(folder))]:
            return found
        raise InputError("no file matches this pattern")
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError("the folder holds no feed, list or file of dispatches")
    if os.path.exists(path):  # noqa: PTH110
        raise InputError("it is a pipe or a device, which workers cannot read: save it to a file")
    raise InputError("there is no such file or folder (a feed's URL begins with https://)")


def _path_of_url(url: str) -> str:
    path = unquote(url.removeprefix("file://").removeprefix("localhost/"))
    if drive := re.match(r"/?([A-Za-z])[:|][/\\]", path):
        return f"{drive[1]}:/{path[drive.end() :]}"
    if url.startswith("file://localhost/"):
        return f"/{path}"
    return f"//{path}" if os.name == "nt" and not path.startswith("/") else path  # a share on another machine


def _folder_files(folder: str) -> list[str]:
    if tables := archive_folders(folder):
        return [path for table in tables for path in _folder_files(table)]
    paths = [path for path in files.sizes_under(folder) if not is_derived_table(path)]
    stores = stores_among(paths)  # one inside the folder is most likely this very run's output
    visible = (path for path in paths if not _is_hidden(path[len(folder) :]) and not path.startswith(stores))
    return [path for path in visible if suffix_of(path) in _INPUT_SUFFIXES or _holds_dispatches(path)]


def _holds_dispatches(path: str) -> bool:
    """For a file whose name doesn't tell, such as a saved "feed.php" or Spark's "part-00000"."""
    try:
        return files.exists(path) and sniff(read_start(path, HEAD_BYTES)) in ("feed", "records")
    except InputError:
        return True  # reading it will name the fault


def _is_hidden(relative_path: str) -> bool:
    return re.search(r"/(?:[._]|~\$)", relative_path) is not None
