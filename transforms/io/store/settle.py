"""Opening a store for writing: creating it, holding it to its settings, or rebuilding it under new ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ....core.errors import NewsbeamError, UsageError
from ....core.model import Window
from ....core.settings import Settings
from ....core.topics import assign_topics
from .. import files
from .archive import read_dispatches, write_day
from .carries import CACHE, KEPT, carry_files, delete_carry
from .layout import Store
from .markers import marker_path
from .migration import migrate
from .stale import record_stale, replace_stale
from .summaries import summary_windows
from .tables import DISPATCHES, to_table

_TABLES = ("summaries", "dispatches", "rejects")


def open_for_writing(root: str, given: Mapping[str, Any], rebuild: bool = False) -> Store:
    """`given` holds just the settings that the user named. The caller holds the lock.

    Computing needs `adopt_model` too, which stands apart since it loads the models.
    """
    store = Store.find(root)
    if store is None:
        return _create(root, Settings(**given))
    files.delete_staging(root)
    wanted = replace(store.settings, **given)
    if not rebuild and wanted != store.settings:
        raise UsageError(_refusal(store, wanted))
    store = migrate(store)
    if rebuild:
        files.write(_rebuild_flag(store), b"")
        if wanted.group_by != store.settings.group_by:
            # Topics can't continue stories, nor stories topics.
            for _, path in carry_files(store, KEPT):
                delete_carry(path)
        store = replace(store, settings=wanted)
        store.save()
    if is_being_rebuilt(store):
        _make_all_stale(store)
        files.delete(_rebuild_flag(store))
    _notice_deletions(store)
    return store


def _notice_deletions(store: Store) -> None:
    marked, horizon = set(store.windows_in("_windows", ".json")), store.horizon()
    if lost := [window for window in marked.difference(summary_windows(store)) if window.end > horizon]:
        record_stale(store, "lost", lost)
    if marked and not files.sizes_under(store.path("_fingerprints")):
        raise NewsbeamError(
            f"{store.path('_fingerprints')} is gone, so entries would be archived twice: "
            f"copy the archive with `newsbeam run {store.root} --output NEW`"
        )


def is_being_rebuilt(store: Store) -> bool:
    return files.exists(_rebuild_flag(store))


def _create(root: str, settings: Settings) -> Store:
    for table in _TABLES:
        if any(path.endswith(".parquet") for path in files.sizes_under(f"{root}/{table}")):
            raise UsageError(
                f"{root}/{table} holds Parquet files, but {root} has no _store.json: choose another output"
            )
    for table in _TABLES:
        files.make_folder(f"{root}/{table}")
    store = Store(root, settings)
    store.save()
    return store


def _refusal(store: Store, wanted: Settings) -> str:
    differences = [
        f"--{'topic' if name == 'topics' else name.replace('_', '-')} {_shown(held)}, not {_shown(value)}"
        for name in wanted.__dataclass_fields__
        if (held := getattr(store.settings, name)) != (value := getattr(wanted, name))
    ]
    return f"{store.root} was made with {'; '.join(differences)}. Add --rebuild to summarize its archive anew"


def _shown(value: object) -> str:
    return (" ".join(map(repr, value)) or "(none)") if isinstance(value, tuple) else str(value)


def _make_all_stale(store: Store) -> None:
    windows: set[Window] = set()
    for day in store.archive_days():
        archived = read_dispatches(store, day)
        if (assigned := assign_topics(archived, store.settings.topics)) != archived:
            write_day(store, day, to_table(assigned, DISPATCHES))
        windows.update(store.settings.calendar.window_of(dispatch.published) for dispatch in archived)
    replace_stale(store, windows)

    # What other windows or zones left behind would stand beside the new rows as duplicates.
    wanted, horizon = set(map(store.summaries_path, windows)), store.horizon()
    for window, path in store.window_files("summaries", ".parquet"):
        if path not in wanted and window.end > horizon:
            files.delete(marker_path(store, window))
            files.delete(path)
            files.delete_empty_folder(path.rpartition("/")[0])
    for _, path in carry_files(store, CACHE):
        delete_carry(path)


def _rebuild_flag(store: Store) -> str:
    return store.path("_rebuild")
