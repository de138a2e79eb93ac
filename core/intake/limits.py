"""How much an input may hold. Sizes count after decompression."""

from ..errors import InputError

MAX_FEED_BYTES = 32 * 2**20  # also a list of feeds, a JSON document, or one line or row of a file of records
MAX_FEED_ENTRIES = 50_000
MAX_TEXT_CHARACTERS = 5_000_000
MAX_TITLE_CHARACTERS = 10_000
MAX_URL_CHARACTERS = 8_000
MAX_XML_DEPTH = 500
MAX_LIST_DEPTH = 5  # lists that name other lists
MAX_GZIP_RATIO = 200  # of a file of records past MAX_FEED_BYTES; news shrinks to about a third
MAX_ROW_GROUP_BYTES = 4 * 2**30
MAX_RECORD_DEPTH = 6  # to which records are looked for in JSON, and fields in a record
MAX_RECORD_FIELDS = 5_000
MAX_JSON_RECORDS = 500_000  # in one document
MAX_JSON_BRACKETS = 2_000_000  # opening ones; an empty object takes twenty times its size in memory
MAX_WORKBOOK_BYTES = 128 * 2**20  # unpacked
MAX_WORKBOOK_SHEETS = 100
MAX_WORKBOOK_ROWS = 2**21  # of all its sheets, empty ones too
MAX_WORKBOOK_CELLS = 100_000_000  # up to the last of each row, empty ones too
MAX_WORKBOOK_ELEMENTS = 3_000_000  # of XML; a cell takes two to four
MAX_RAW_CHARACTERS = 4_000  # what a reject keeps of its entry


def refuse_past_size(size: int, what: str = "it") -> None:
    if size > MAX_FEED_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_FEED_BYTES // 2**20} MB")


def refuse_past_entries(count: int) -> None:
    if count > MAX_FEED_ENTRIES:
        raise InputError(f"it has more entries than the limit of {MAX_FEED_ENTRIES:,}")


def refuse_past_records(count: int) -> None:
    if count > MAX_JSON_RECORDS:
        raise InputError(f"it has more records than the limit of {MAX_JSON_RECORDS:,}: save it as JSON Lines")
