"""The lists that a language's file may hold."""

from typing import NamedTuple

DAY = r"(?P<day>[0-9]\d?)"
YEAR = r"(?P<year>[12][089]\d\d)(?![,.]?\d)"
ISO_DATE = rf"{YEAR}-(?P<month>[01]\d)-(?P<day>[0-3]\d)(?!\d)"


class DayPhrases(NamedTuple):
    """Lists are parted by spaces, and an item's spellings by `|`. The rest are patterns for Python's `re`."""

    months: str
    weekdays: str  # from Monday
    near_days: dict[int, str]  # by distance from the day of writing
    clues: tuple[str, ...]  # each weekday and near day holds one, and they are far quicker to look for
    date_clue: str  # likewise for dates, within their first dozen characters
    dates: tuple[str, ...]  # {month} stands for any month's name
    shifts: dict[str, str]  # words next to a day that say which one it is; "@" stands for the day
    not_a_day: str  # habits, names and bounds, likewise
    idioms: str  # the same, where the words themselves matter
    past: str
    future: str


class TollPhrases(NamedTuple):
    """Patterns for lower-case text, the surest first. `#` stands for the number."""

    numbers: str  # spelt out, from one; parted by spaces, and a number's spellings by `|`
    not_counts: str  # a number in these is an age, a date, a measure or part of a larger one
    dead: tuple[str, ...]
    injured: tuple[str, ...]


class Language(NamedTuple):
    """Any list may be left out.

    The first three are words parted by spaces. The rest are alternatives for `any_of`, in the syntax that RE2 and
    Python's `re` share. Those marked "any case" are matched so, and the others as written.
    """

    stop_words: str = ""  # function words only; without them, stopwordsiso's list is used
    negations: str = ""
    fact_words: str = ""  # numbers, weekdays and outcomes: a version of a report with a new one is no copy

    # Breaks. Abbreviations are written without their last full stop.
    abbreviations: str = ""  # never end a sentence; without them, every short word is in doubt
    ordinals: str = ""  # numbers written with a full stop; like initials, they end a sentence only before a starter
    last_words: str = ""  # sentencex never breaks after these, but they do end a sentence before a starter
    starters: str = ""  # capitalised only where they open a sentence
    false_breaks: tuple[tuple[str, str], ...] = ()  # the end of one piece, and the start of the next
    sure_breaks: tuple[tuple[str, str], ...] = ()  # likewise
    link_labels: str = ""  # "Read more", which feeds put straight after the text

    # Cuts. Labels and places are known in every language, as feeds mix them.
    connectives: str = ""
    datelines: str = ""  # forms that only this language has, for Python's `re`
    places: str = ""  # any case: cities that often head a report
    byline_words: str = ""
    own_words: str = ""  # before these, a name and a dash are the speaker's
    rubrics: str = ""  # any case: say only what form a piece has
    live_labels: str = ""  # any case: a running report's name, before or after its headline
    kept_labels: str = ""  # any case: say whose words follow, that they are untrue, or that they are no report
    site_names: str = ""  # a whole part of a title that can only be a site or its section

    # Flaws.
    never_last: str = ""  # a text that ends on one was cut off
    run_ins: str = ""  # after a word in lower case and before another, one of these shows that a break was lost
    flattened_label: str = ""  # on one line with the text, it shows that the standfirst has lost its break too
    verbs: str = ""  # for lower-case text, like the next: signs of a finite verb, without which it only lists subjects
    noun_phrases: str = ""  # words that only look like a verb, such as any after an article
    questions: str = ""  # open a question that has no question mark
    notice_openings: str = ""  # any case
    notices: str = ""  # anywhere in a sentence
    footers: str = ""  # the middle of "The post ... appeared first on ..."
    footer_openings: str = ""
    photo_credits: str = ""
    leaning_words: str = ""  # any case: a first word that needs what came before
    pointers: str = ""  # any case: first words that point back...
    harmless_pointers: str = ""  # ...unless they point at the calendar or at nothing, as in "it is raining"
    leaning_phrases: str = ""  # anywhere, such as a pronoun with no name before it
    subjectless: str = ""  # a verb with no subject opens it, which only a title can do without leaning
    sequels: str = ""
    first_person: str = ""  # someone's own statement
    address: str = ""  # "you" and "our", which reporters use too
    reported_speech: str = ""  # a verb's mood that makes the sentence someone's claim
    attributions: str = ""  # say that the sentence names its speaker

    days: DayPhrases | None = None
    tolls: TollPhrases | None = None
    floors: str = ""  # any case: `#` stands for a figure that the true one lies above

    pending: str = ""  # say that an event is still to come
    ongoing: str = ""  # that it is still going on
    ended: str = ""  # any case: that it is over
    calamities: tuple[str, ...] = ()  # any case: the words for each kind of event that has a toll
