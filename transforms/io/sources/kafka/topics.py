"""A topic's address, and the client's settings. No message repeats either, as a mistyped one may hold a password."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .....core.errors import InputError, UsageError
from ..streams import read_start

_BROKER = r"(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?"
_URL = re.compile(rf"kafka://({_BROKER}(?:,{_BROKER})*)/([\w.-]{{1,249}})/?", re.ASCII | re.IGNORECASE)
_SETTING = re.compile(r"([a-z][a-z\d._]*)\s*=\s*(.*)")
_SECRET_NAME = re.compile(r"password|passphrase|secret|key|jaas|oauthbearer|username")


class TopicAddress(NamedTuple):
    brokers: str
    name: str

    @property
    def url(self) -> str:
        return f"kafka://{self.brokers}/{self.name}"


def is_kafka_url(location: str) -> bool:
    return location.lower().startswith("kafka://")


def parse_topic(url: str) -> TopicAddress:
    if not (found := _URL.fullmatch(url)):
        raise UsageError("a topic is kafka://HOST:PORT/TOPIC, with any login and other settings in --kafka-config")
    return TopicAddress(*found.groups())


def read_settings(path: str | None) -> dict[str, str]:
    """Lines of NAME=VALUE, with librdkafka's names."""
    try:
        lines = read_start(path).decode("utf-8-sig", "replace").splitlines() if path else []
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    settings = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if found := _SETTING.fullmatch(line):
            settings[found[1]] = found[2]
        elif line and not line.startswith("#"):
            raise InputError(f"{path}: line {number} is not NAME=VALUE")
    return settings


def without_secrets(message: str, settings: Mapping[str, str]) -> str:
    secrets = (value for name, value in settings.items() if value and _SECRET_NAME.search(name))
    for secret in sorted(secrets, key=len, reverse=True):
        message = message.replace(secret, "***")
    return message
