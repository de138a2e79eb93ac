"""What is new to a reader, and sending it to mail and webhook servers on loopback."""

import json
import logging
import socket
import threading
from datetime import timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller

from tests.feed_server import FeedServer, item, rss
from tests.news import record
from tests.pipelines.digest.helpers import HOSTILE, guids, report, shown_stories
from tests.watching import START, run_watch

SECRET = "s3cr3t-t0ken"
COMET, BAKERY = report("comet", 60, "Comet passes the observatory"), report("bakery", 61, "Staff buy a bakery")


@pytest.fixture
def hook():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            is_up = not server.is_down or self.path.startswith("/steady")
            if is_up:
                server.messages.append(message | {"path": self.path})
            self.send_response(200 if is_up else 500)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.is_down = [], False
        server.origin = f"json://127.0.0.1:{server.server_port}"
        server.url = f"{server.origin}/{SECRET}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mailbox():
    class Mailbox:
        async def handle_DATA(self, _, __, envelope):  # noqa: N802
            if self.is_down:
                return "554 No"
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    box = Mailbox()
    box.messages, box.is_down = [], False
    box.url = f"mailto://127.0.0.1:{port}?from=news@mail.example&to={SECRET}@mail.example"
    controller = Controller(box, "127.0.0.1", port, server_hostname="mail.example")
    controller.start()
    yield box
    controller.stop()


@pytest.fixture
def unread(newsbeam, store):
    def read(*flags, reader="ann"):
        return guids(shown_stories(newsbeam("digest", store, "--new-for", reader, "--format", "json", *flags)))

    return read


def test_a_reader_is_told_each_dispatch_once_late_ones_too_though_runs_share_a_time(add, unread):
    add([record("old"), COMET])
    assert (unread(), unread()) == (["comet"], [])
    add([BAKERY, report("late", -500, "Barley sprouts in a laboratory")])
    assert (unread(), unread()) == (["bakery", "late"], [])
    assert unread(reader="../bob") == ["bakery", "comet"]


def test_only_the_new_part_of_a_story_is_told(add, newsbeam, store, unread):
    add([record("a")])
    unread()
    add(
        [record("b", 0.1, text="Ferry crews in Port Oster ended their strike, and crossings to Vellmar Island resume.")]
    )
    [story] = shown_stories(newsbeam("digest", store, "--new-for", "ann", "--format", "json"))
    assert (guids([story]), story["continuing"], "bulletin" in story["summary"]) == (["b"], True, False)


def test_a_correction_is_told_and_a_rebuild_is_not(add, newsbeam, store, unread):
    add([record("a"), COMET], name="a.jsonl")
    unread()
    add([record("a", text=record("a")["text"].replace("41", "14")), COMET], name="a.jsonl", now="2031-05-02")
    assert unread() == ["a"]
    assert newsbeam("run", "--output", store, "--rebuild", "--window", "6h").status == 0
    assert unread() == []


def test_an_imported_archive_is_new_however_long_ago_it_was_read(add, newsbeam, store, tmp_path, unread):
    add([record("a")], output=tmp_path / "other", now="2031-03-04")
    add([COMET])
    unread()
    assert newsbeam("run", tmp_path / "other", "--output", store).status == 0
    assert unread() == ["a"]


def test_what_comes_after_now_is_kept_for_later(add, unread):
    add([COMET, BAKERY])
    assert (unread("--now", "2031-03-05T12:30"), unread()) == (["comet"], ["bakery"])


def test_mail_is_a_page_in_which_publishers_text_stays_text(add, newsbeam, store, mailbox):
    add([COMET, report("x", 61, "Une école: a < b & c", source=HOSTILE[0], language="fr")])
    assert newsbeam("digest", store, "--send", mailbox.url) == (0, "", "Sent the briefing\n")
    [mail] = mailbox.messages
    page = mail.get_body(["html"]).get_content()
    assert (mail["Subject"], "<script" in page) == ("The last 24 hours", False)
    assert all(part in page for part in ['href="https://comet.example/comet"', "Une école: a &lt; b &amp; c"])
    assert COMET["title"] in mail.get_body(["plain"]).get_content()


@pytest.mark.parametrize("kind", ["hook", "mailbox"])
def test_the_place_moves_only_on_success_and_the_url_is_kept_secret(add, newsbeam, store, request, caplog, kind):
    server = request.getfixturevalue(kind)
    caplog.set_level(logging.DEBUG)
    add([COMET])
    send = ["digest", store, "--new-for", "ann", "--send", server.url]
    server.is_down = True
    failed = newsbeam(*send)
    assert (failed.status, "could not send to destination 1" in failed.err, server.messages) == (1, True, [])
    server.is_down = False
    assert (newsbeam(*send).err, newsbeam(*send).err) == ("Sent the briefing\n", "Nothing new to send\n")
    assert len(server.messages) == 1
    assert SECRET not in failed.err + caplog.text
    assert not [path for path in store.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]


def test_a_webhook_gets_text_or_the_form_asked_for_from_a_url_in_the_environment(
    add, newsbeam, store, hook, monkeypatch
):
    add([COMET])
    monkeypatch.setenv("HOOK", hook.url)
    for flags in ([], ["--format", "json"]):
        newsbeam("digest", store, "--send", "env:HOOK", *flags)
    text, exported = (message["message"] for message in hook.messages)
    assert text.strip() == newsbeam("digest", store).out.strip()
    assert guids(json.loads(exported)) == ["comet"]


def test_a_chat_gets_the_top_stories_in_short_messages_that_call_nobody(add, newsbeam, store, hook):
    add(
        [report(f"n{n}", 1, f"Note {n} for @channel", "Words. " * 9, topic=f"t{n}") for n in range(20)],
        "--group-by",
        "topic",
    )
    assert newsbeam("digest", store, "--send", f"mmost://127.0.0.1:{hook.server_port}/{SECRET}").status == 0
    text = "".join(message["text"] for message in hook.messages)
    assert ("The top 12 of 20 stories" in text, "@channel" in text, text.count("The last 24 hours")) == (True, False, 1)


@pytest.mark.parametrize("url", [f"nosuch://{SECRET}", SECRET, f"mailto://{SECRET}:[", "env:NEWSBEAM_UNSET"])
def test_a_wrong_url_is_refused_without_being_shown(newsbeam, store, url):
    done = newsbeam("digest", store, "--send", url)
    assert (done.status, "send:" in done.err, SECRET in done.err) == (2, True, False)


def test_a_second_url_without_its_flag_is_not_shown(newsbeam, store, hook):
    done = newsbeam("digest", store, "--send", hook.url, hook.url)
    assert (done.status, "repeat an option" in done.err, SECRET in done.err) == (2, True, False)


def job_file(tmp_path, feed, digest):
    path = tmp_path / "job.toml"
    path.write_text(f'output = "store"\nevery = "1h"\nfeeds = ["{feed}"]\n{digest}')
    return path


def test_watch_keeps_a_custom_site_and_sends_on_time_until_it_succeeds(hook, store, tmp_path, capsys):
    def sent(path):
        return [
            [word for word in ("Dam", "Mine", "Port") if word in it["message"]]
            for it in hook.messages
            if path in it["path"]
        ]

    with FeedServer() as server:
        feed = server.serve("/feed", rss("Dam opens", "Port closes"))
        table = f"""[digest]
            site = "site"
            match = "dam OR mine"
            locale = "de"
            send = ["{hook.url}", "{hook.origin}/steady"]
            at = ["10:30", 13:00:00]
        """

        def script(clock):
            front = (tmp_path / "site/index.html").read_text()
            assert ("Die letzten 24 Stunden" in front, "Dam opens" in front, "Port closes" in front) == (
                True,
                True,
                False,
            )
            assert (clock.now(), hook.messages) == (START + timedelta(hours=1), [])
            yield  # 10:00
            assert hook.messages == []
            hook.is_down = True
            yield  # 11:00
            assert (sent(SECRET), sent("steady")) == ([], [["Dam"]])
            hook.is_down = False
            server.serve("/feed", rss(item("Mine floods")))
            yield  # 12:00
            assert (sent(SECRET), sent("steady")) == ([["Dam", "Mine"]], [["Dam"]])
            yield  # 13:00
            assert (sent(SECRET), sent("steady")) == ([["Dam", "Mine"]], [["Dam"], ["Mine"]])

        assert run_watch(["--config", job_file(tmp_path, feed, table)], script) == 0
    log = capsys.readouterr().err
    assert ("could not send to destination 1" in log, SECRET in log) == (True, False)
    assert not [it for it in tmp_path.glob("s*/**/*") if it.is_file() and SECRET.encode() in it.read_bytes()]


def test_run_sends_once_in_each_period_and_tells_of_dead_feeds(newsbeam, hook, tmp_path):
    with FeedServer() as server:
        table = f'[[digest]]\nsend = "{hook.url}"\nevery = "6h"\n[[digest]]\nsite = "site"\ntopic = []'
        job = job_file(tmp_path, server.serve("/feed", rss("Dam opens")), table)
        for time in ("09:00", "10:00", "12:00"):
            newsbeam("run", "--config", job, "--now", f"2026-03-14T{time}Z")
            server.routes.clear()
    first, second = (message["message"] for message in hook.messages)
    assert ("Dam opens" in first, "1 of 1 feeds is failing" in second, "Dam" in second) == (True, True, False)
    assert (tmp_path / "site/index.html").exists()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("digest = 3", "is a table"),
        ("[digest]\nmutes = []", "did you mean 'mute'"),
        ('[digest]\nmatch = "dam AND"', "operator with nothing"),
        ('[digest]\nat = "7:00"', "send goes with"),
        (f'[digest]\nsend = "json://127.0.0.1/{SECRET}"', "send goes with"),
        (f'[digest]\nsend = "json://127.0.0.1/{SECRET}"\nat = "25:00"', "not a time of day"),
        (f'[digest]\nsend = "{SECRET}"\nat = "7:00"', "no Apprise URL"),
        ('[[digest]]\nnew_for = "a"\n[[digest]]\nnew_for = "a"', "of its own"),
    ],
)
def test_a_wrong_table_is_named_before_a_store_is_made(newsbeam, store, tmp_path, table, cause):
    done = newsbeam("run", "--config", job_file(tmp_path, "feed.xml", table))
    assert (done.status, cause in done.err, "job.toml" in done.err) == (2, True, True), done.err
    assert (SECRET in done.err, store.exists()) == (False, False)
