"""How English, French and Chinese name a day. `event_dates` works out which day that is."""

from typing import NamedTuple

from .patterns import any_of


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


_DAY = r"(?P<day>[0-9]\d?)"
_YEAR = r"(?P<year>[12][089]\d\d)(?![,.]?\d)"
_ISO = rf"{_YEAR}-(?P<month>[01]\d)-(?P<day>[0-3]\d)(?!\d)"

_ENGLISH = DayPhrases(
    months="January|Jan February|Feb March|Mar April|Apr May June|Jun July|Jul August|Aug September|Sept|Sep"
    " October|Oct November|Nov December|Dec",
    weekdays="Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    near_days={
        -2: "day before yesterday",
        -1: "yesterday|last night|last evening",
        0: "today|tonight|this morning|this afternoon|this evening",
        1: "tomorrow",
        2: "day after tomorrow",
    },
    clues=("day", "night", "morrow", "his morning", "evening", "afternoon"),
    date_clue=r"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|-\d\d-",
    dates=(
        rf"{_DAY}(?:st|nd|rd|th)?(?: of)? (?P<month>{{month}})\b(?!\.? \d\d?\b)(?:\.?,? {_YEAR})?",
        rf"(?P<month>{{month}})\.? {_DAY}(?:st|nd|rd|th)?\b(?![,.:]\d|%| p(?:ct|er ?cent))(?:(?:-\d\d?)?,? {_YEAR})?",
        _ISO,
    ),
    shifts={
        "last week": r"@ (?:of )?last week|last week on @",
        "next week": r"@ (?:of )?next week|next week on @",
        "last": r"(?:last|past) @",
        "next": r"(?:next|coming) @",
        "last year": r"@,? (?:of )?last year|last year,? on @",
        "this year": r"@,? (?:of )?this year",
        "next year": r"@,? (?:of )?next year",
        "label": r"\bthe @ [a-z]|@['’]s",
    },
    not_a_day=any_of(r"""
        \b(?:every|each|any|an?|one|that|first|second|third|previous|following|other|the last|the next
        the past) @(?! (?:\w+ )?(?:statement|interview|letter|report|tweet|post|news|press))
        \b(?:since|until|till|through|before|after|born(?: on)?|ago|week from|weeks from) (?:last |next )?@(?!'s)
        (?-i:(?:USA|U\.S\.|Russia|India|Japan|Good|Black|Super|Bloody|Cyber|Palm|Ash|Easter|Mail on|News|Business
        Psychology) @)
        @ (?-i:Times|Telegraph|Mirror|Express|Herald|Mail|Independent|Post|Night (?:Live|Football)|Morning Herald
        [Ss]how\b|school|programme|roast|best)
        @ (?:to|through) \w+day|\w+day to @|@,? (?:of|in) (?:that|the same|the following) year
        @ (?:of )?(?:each|every) |@ week\b|\bon the @ (?:before|after)
        @'s (?:world|youth|young|children|kids|society|economy|standards|dollars|money|leaders|technology)
    """),
    idioms=any_of(r"""
        (?:even|still|than|world of|leaders of|years later,?|alive|used|known|exists?) to(?:day|morrow)
        (?-i:(?<=[a-zA-Z,] )To(?:day|night|morrow))
        years ago.{0,40}today|^today, [^,]{0,30}\b(?:is|are|has|have)\b
    """),
    past=any_of("""
        [a-z]{2,}[^e\\W]ed|agreed|freed|died|used|led|fled|was|were|had|has|have|did|said|told|took|made|met|won|lost
        began|came|went|gave|fell|rose
        left|held|shot|struck|hit|sent|found|spoke|wrote|broke|became|saw|sold|bought|brought|caught|fought|ran|flew
        threw|drew|swept|sank
        kept|paid|got|beat|sought|withdrew|stood|dead|quit|shook|blew|chose|drove|grew|heard|upheld|took
    """),
    future=any_of(r"""
        (?:will|would|shall|won't|could|may|might|must
        (?:is|are|going|due|set|plans?|expects?|expected|scheduled|slated|planned
        agreed) to)(?: not| also| now)?(?: be| have| get)?(?: \w+)??(?: \w+ed)?
        \w+'ll|(?:set|scheduled|planned|slated|postponed|delayed|called)(?: [\w-]+){0,3} (?:for|to)(?= [A-Z\d])
        due|expected|scheduled|payable|upcoming|ahead of|wants?|(?:going|goes) into effect|takes effect|expires
        for(?= [A-Z][a-z]+day\b(?!'s))
    """),
)

_FRENCH = DayPhrases(
    months="janvier|janv février|fevrier|févr mars avril mai juin juillet|juil août|aout septembre octobre novembre"
    " décembre|decembre|déc",
    weekdays="lundi mardi mercredi jeudi vendredi samedi dimanche",
    near_days={
        -2: "avant-hier",
        -1: "hier|la nuit dernière",
        0: "aujourd'hui|aujourd’hui|ce matin|ce midi|cet après-midi|ce soir",
        1: "demain",
        2: "après-demain",
    },
    clues=("di", "Dim", "ier", "hui", "emain", "matin", "soir", "nuit"),
    date_clue=r"[0-9](?:(?:er|ᵉʳ)?\s[jfmasondJFMASOND]|-\d\d-)",
    dates=(rf"{_DAY}(?:er|ᵉʳ)?\s(?P<month>{{month}})\b(?:\.?\s{_YEAR})?", _ISO),
    shifts={
        "last week": r"@ de la semaine (?:dernière|passée)",
        "next week": r"@ de la semaine prochaine",
        "last": r"@ (?:dernier|passé)",
        "next": r"@ prochain",
        "last year": r"@ de l'(?:an dernier|année dernière)",
        "next year": r"@ de l'(?:an prochain|année prochaine)",
        "label": r"(?<!partir )\bdu @",
    },
    not_a_day=any_of(r"""
        \b(?:chaque|un|premier|dernier|depuis(?: le| ce)?|avant(?: le)?|après(?: le)?|d'ici(?: le| au| à)?|née? le) @
        jusqu'(?:à |au )?@
        @ (?:au \w+di|au dimanche|de Pâques|de Pentecôte|saint|noir|gras|suivant|précédent|encore|âgée?)\b|\w+di au @
        encore @|@ de (?:la même|cette) année-
    """),
    idioms=any_of(r"""
        \b(?:le|du|au) (?:\w+di|dimanche)(?! \d)|d'aujourd'hui|(?:monde|France|ceux|celles?|\w+s) (?:de demain|d'hier)
        Demain nous
        (?:est|sont|reste|restent|compte) aujourd'hui|^aujourd'hui, [^,]{0,30}\b(?:est|sont)\b
    """),
    past=any_of(r"""
        (?:a|ont|est|sont|avait|avaient|était|étaient)(?:-t-\w+)?(?: \w+){0,2}? (?:\w+ée?s?|\w+[^q\W][iu]e?s?
        \w*(?:mis|pris|dit|fait|ert|mort|eint|uit)e?s?)
        \w\w+ée?s?(?=,? (?:ce |le )?(?:\w+di|dimanche|\d))|morte?s?
    """),
    future=any_of(r"""
        (?!cam[eé]ra|op[eé]ra|chol[eé]ra)[a-zà-ÿ]*(?:[eid]|[uv]r|au|tt)r(?:a|ont)(?: \w+ée?s?)?
        (?:va|vont|doit|doivent|devrait|devraient)(?: être \w+)?
        (?:(?:est|sont) )?(?:prévue?s?|attendue?s?)|(?:est |a été )?(?:reportée?s?|fixée?s?|renvoyée?s?) (?:à|au)
        à partir d[eu]
    """),
)

_CHINESE = DayPhrases(
    months="1|一 2|二 3|三 4|四 5|五 6|六 7|七 8|八 9|九 10|十 11|十一 12|十二",
    weekdays=" ".join(
        "|".join(week + day for week in ("周", "週", "星期", "礼拜") for day in days)
        for days in (*"一二三四五六", "日天")
    ).replace("周天|", ""),
    near_days={
        -2: "前天|前晚",
        -1: "昨天|昨日|昨晚|昨夜|昨晨",
        0: "今天|今日|今晚|今晨|今早|今夜",
        1: "明天|明日|明晚|明早",
        2: "后天",
    },
    clues=tuple("周週期拜天日晚夜晨早"),
    date_clue=r"[日号]|-\d\d-",
    dates=(r"(?<!\d)(?:(?:(?P<year>\d{4})年)?(?P<month>\d\d?)月(?P<day>\d\d?)[日号]|(?P<only_day>\d\d?)日)", _ISO),
    shifts={
        "last week": "上个?@",
        "this week": "[本这]个?@",
        "next week": "下个?@",
        "last year": "去年@",
        "this year": "今年@",
        "next year": "明年@",
    },
    not_a_day=any_of("""
        (?:每个?|每年|每月|[同当次翌前]年|[同当次上下]个?月|[上下]{2}个?|连续|第|近|过去|未来|拘留|为期|自从?|生于)@
        @(?:内|以来|之?[前后](?![往来])|均线|游|头条|俄罗斯|美国报|性|次|报|至[周星]|到[周星])|[周期].[至到]@
    """),
    idioms="[如至当现迄]今[天日]|[说证表声文发查聪透标指]明[天日早]|[目之此日以提空]前[天晚]|[以之此随最然雨]后天|[一两三四\\d]周[一二三四五六日]|的今天",
    past="了|已经?|曾",
    future="将(?![军领近士])|决定|拟|计划于?|预计|定于|即将",
)

DAY_PHRASES = {"en": _ENGLISH, "fr": _FRENCH, "zh": _CHINESE}
