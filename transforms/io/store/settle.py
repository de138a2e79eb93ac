"""Opening a store for writing: creating it, holding it to its settings, or rebuilding it under new ones."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import shake_128
from pathlib import Path
from typing import Any

from ....core.errors import NewsbeamError, UsageError
from ....core.model import Window
from ....core.settings import Settings
from ....core.topics import assign_topics
from .. import files
from .archive import write_day, write_empty_versions
from .carries import CACHE, KEPT, carry_files
from .health import damaged_windows
from .migration import migrate
from .queries import TABLES, Store
from .stale import record_stale, replace_stale
from .summaries import delete_summaries
from .tables import DISPATCHES, to_table
from .takedown import erase_forgotten

_RESERVE_BYTES = 128 << 10


def open_for_writing(root: str, given: Mapping[str, Any], rebuild: bool = False) -> Store:
    """The caller holds the lock."""
    store = Store.find(root) or _create(root, Settings(**given))
    if not files.is_remote(root):
        for half_written in Path(root).rglob(f".*{files.STAGING_SUFFIX}"):
            half_written.unlink(missing_ok=True)
    wanted = replace(store.settings, **given)
    if not rebuild and wanted != store.settings:
        raise UsageError(_refusal(store, wanted))
    store = migrate(store)
    erase_forgotten(store)
    _keep_reserve(store)
    write_empty_versions(store)
    if rebuild:
        for failure in damaged_windows(store, (one for one in store.windows() if one.end > store.horizon())).values():
            raise NewsbeamError(f"{failure.feed}: {failure.cause}")
        files.write(_rebuild_flag(store), b"")
        if wanted.group_by != store.settings.group_by:
            # Topics can't continue stories, nor stories topics.
            for _, path in carry_files(store, KEPT):
                files.delete(path, with_empty_folder=True)
        store = replace(store, settings=wanted)
        store.save()
    if is_being_rebuilt(store):
        _make_all_stale(store)
        files.delete(_rebuild_flag(store))
    _notice_deletions(store)
    return store


def _notice_deletions(store: Store) -> None:
    marked, horizon = set(store.marked_windows()), store.horizon()
    record_stale(store, "lost", [window for window in marked.difference(store.windows()) if window.end > horizon])
    if marked and not files.sizes_under(store.path("_register")):
        raise NewsbeamError(
            f"{store.path('_register')} is gone, so entries would be archived twice: "
            f"copy the archive with `newsbeam run {store.root} --output NEW`"
        )


def is_being_rebuilt(store: Store) -> bool:
    return files.exists(_rebuild_flag(store))


def _create(root: str, settings: Settings) -> Store:
    for table in TABLES:
        if any(path.endswith(".parquet") for path in files.sizes_under(f"{root}/{table}")):
            raise UsageError(
                f"{root}/{table} holds Parquet files, but {root} has no _store.json: choose another output"
            )
        if not files.is_remote(root):
            Path(root, table).mkdir(exist_ok=True)
    store = Store(root, settings)
    store.save()
    return store


def _keep_reserve(store: Store) -> None:
    """Room that `prune` frees first, so that it can work on a full disk. The bytes can't be compressed."""
    if not files.is_remote(store.root) and not files.exists(store.reserve_path):
        with suppress(OSError):
            files.write(store.reserve_path, shake_128().digest(_RESERVE_BYTES))


def _refusal(store: Store, wanted: Settings) -> str:
    differences = [
        f"--{'topic' if name == 'topics' else name.replace('_', '-')} {_shown(saved)}, not {_shown(value)}"
        for name in wanted.__dataclass_fields__
        if (saved := getattr(store.settings, name)) != (value := getattr(wanted, name))
    ]
    return f"{store.root} was made with {'; '.join(differences)}. Add --rebuild to summarize its archive anew"


def _shown(value: object) -> str:
    return (" ".join(map(repr, value)) or "(none)") if isinstance(value, tuple) else str(value)


def _make_all_stale(store: Store) -> None:
    windows: set[Window] = set()
    for day in store.days():
        archived = store.dispatches(day)
        if (assigned := assign_topics(archived, store.settings.topics)) != archived:
            write_day(store, day, to_table(assigned, DISPATCHES))
        windows.update(store.settings.calendar.window_of(dispatch.published) for dispatch in archived)
    replace_stale(store, windows)

    # What other windows or zones left behind would stand beside the new rows as duplicates.
    wanted, horizon = set(map(store.summaries_path, windows)), store.horizon()
    for window, path in store.window_files("summaries", ".parquet"):
        if path not in wanted and window.end > horizon:
            delete_summaries(store, window, path)
    for _, path in carry_files(store, CACHE):
        files.delete(path, with_empty_folder=True)


def _rebuild_flag(store: Store) -> str:
    return store.path("_rebuild")
