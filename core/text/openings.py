"""The little that may be cut off a sentence: a dateline, a byline or an opening connective."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools
from ..languages import lists_of
from ..model import Dispatch
from .patterns import HAN, LOWER, OPENING_MARKS, SPACE, UPPER, any_of, matches

_GAP = f"[{SPACE}]"
_DASH = rf"(?:{_GAP}*(?:--+|[–—―_]+){_GAP}*|{_GAP}+-{_GAP}*|-{_GAP}+)"
_NAME = f"[{UPPER}][{UPPER}{LOWER}.'’/-]*"
_PLACE = f"{_NAME}(?: (?:{_NAME}|and|de|del|es|la|al|of|on)){{0,3}}"
_CAPITALS = f"[{UPPER}][{UPPER}.'’/ -]+[{UPPER}.]"
_REGION_AND_DAY = rf"(?:, ?(?:{_PLACE}|\d\d? [A-Za-zéû.]+)(?: \d+)?|, \d{{4}}| \({_PLACE}\)(?=,))*"
_AGENCY = rf"\((?:\d*[{UPPER}][^()]{{1,40}}|\w+\.com|\d\d/\d\d/\d\d)\)"
_WELL_KNOWN_AGENCY = r"\((?:CNN[A-Za-z ]*|AP|AFP|Reuters|UPI|Xinhua|Bloomberg|dpa|[KW][A-Z]{3})\)"
_FIRST = f"[{UPPER}0-9$£€{OPENING_MARKS}]"
_SENTENCE = f"(?={_FIRST}|[a-z][A-Z]|$)"
_NO_SPEAKER = r"(?!\W?(?:I|We|My|Our|Je|J|Nous)\b)"  # before these, a name is the speaker's

_CHINESE_BYLINE = r"[（(][^（）()]{0,40}[）)]"
_CHINESE_OUTLET = rf"[{HAN}A-Za-z0-9·\xad]{{0,10}}(?:社|网|报|在线|新闻|财经|娱乐|科技|体育|之家|客户端)"
_CHINESE_DAY = "[0-9０-９]+月[0-9０-９]+日"
_CHINESE_DATELINE = any_of(rf"""
    {_CHINESE_OUTLET}[{HAN}]{{0,8}}{_CHINESE_DAY}(?:电讯?|讯|消息(?![，,]))
    (?:{_CHINESE_OUTLET}|{_CHINESE_DAY})快?讯
    {_CHINESE_DAY}(?:[上中下]午|早间|晚间|凌晨)?消息|{_CHINESE_OUTLET}消息{_CHINESE_BYLINE}|央视网消息
    (?:综合)?(?:新华|中新)社电|【[^【】]{{0,16}}(?:网|报道|讯|报|社)[^【】]{{0,12}}】
    [（(](?:本报)?记者[^（）()]{{1,30}}[）)]
""")

_DATELINES = (
    rf"(?:{_PLACE}(?: \d\d?)?{_REGION_AND_DAY},? ?)?{_WELL_KNOWN_AGENCY}(?:{_DASH}|[-:]? ?| \| ){_SENTENCE}",
    rf"(?:{_CAPITALS}{_REGION_AND_DAY},? ?)?{_AGENCY}(?:{_DASH}|-| \| ){_SENTENCE}",
    rf"{_CAPITALS}{_REGION_AND_DAY}{_DASH}(?={_FIRST}|$){_NO_SPEAKER}",
    # A place in lower case looks like a person's name, and a second dash would make the first one half of an aside.
    rf"{_PLACE}(?:{_REGION_AND_DAY} (?:--|[–—_]|{_AGENCY} ?(?:--?|[–—]))|, {_NAME} -) "
    rf"(?=[{UPPER}]){_NO_SPEAKER}(?!.*(?:[–—_]|- ))",
    rf"\[[a-z]*[{UPPER}][^\[\]]{{1,40}}\] (?=[{UPPER}])",
    rf"(?:By|Par) {_NAME} {_NAME}(?: {_NAME})?(?:{_DASH}| \| )(?={_FIRST})",
    rf"{_CHINESE_DATELINE}(?![话信影视力子商台池称说显])"  # 电 also begins "telephone" and the like
    rf"\s*(?:{_CHINESE_BYLINE}|记者[{HAN}、 ]{{2,12}}报道[：:])?[：:，,\s]*",
    r"【?(?:摘要|导读|导语|核心提示)】?[：:]\s*",
)
_RUBRIC = any_of("""
    EN DIRECT|DIRECT|VID[EÉ]OS?|EN IMAGES|INFOGRAPHIES?|CARTES?|REPORTAGE|ENQU[EÊ]TE|R[EÉ]CIT|PORTRAIT|ANALYSE
    D[EÉ]CRYPTAGE|EXCLUSIF|ENTRETIEN|INTERVIEW|T[EÉ]MOIGNAGES?|WATCH|BREAKING|EXCLUSIVE|UPDATE(?: \\d+)?
""")
_RUBRIC_OPENING = rf"{_RUBRIC}(?:{_GAP}?[.:]{_GAP}+|{_DASH}|-)(?={_FIRST})"
# These look like datelines, but say whose words follow, or that they are untrue.
_VERDICT = any_of("""
    false|fake|faux|intox|infox|hoax|myth|rumou?r|rumeur|claim|satire|not?|non|never|wrong|misleading|unconfirmed
    opinion|tribune|[eé]dito(?:rial)?|police|reports?|sources?|officials?|study|says?|said|selon|according
""")
_HOLDS_VERDICT = re.compile(rf"\b{_VERDICT}\b(?!/)|据|传闻|谣|通报", re.IGNORECASE)
_DATELINE = re.compile("|".join((*_DATELINES, _RUBRIC_OPENING)))
_TITLE_RUBRIC = re.compile(_RUBRIC_OPENING)
# No dateline holds a lower-case word of four letters outside its brackets.
_MAY_BE_DATELINE = r"^(?:[^ ]| +[^a-z ]| +[a-z]{1,3}[^a-z])*? ?[-–—―_:：(（\]】讯电息]|^[A-ZÉÊ ]+\."
_LONGEST_SEARCH = 200

_TITLE_PARTS = re.compile(rf"( [-–—－|·] |[|｜]|(?<=[{HAN}？！”])[_—-](?=[{HAN}]))")
# No report is credited to a web address or to a list of a site's sections.
_SITE_NAME = re.compile(
    rf"\.com\b|\bWeather\b|\bNews ?\d|^[KW][A-Z]{{3}}-TV|^[{HAN}]{{0,6}}(?:网|新闻|频道|社会|国内)$|^(?:[{HAN}]+,){{2}}"
)
_TITLE_MARK = re.compile("[-–—－|·｜_]")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def cut_openings(texts: pa.Array, language: str, may_have_dateline: Bools) -> pa.Array:
    """What was nothing but a dateline comes back empty."""
    connective = rf"^{any_of(lists_of(language).connectives)} ([{UPPER}])"
    dated = matches(texts, _MAY_BE_DATELINE) & may_have_dateline
    chosen = dated | matches(texts, connective)
    shorter = texts.filter(chosen).to_pylist()
    for at in np.flatnonzero(dated[chosen]).tolist():
        shorter[at] = _without_dateline(shorter[at])
    cut = pc.replace_substring_regex(pa.array(shorter, pa.string()), connective, r"\1", max_replacements=1)
    return pc.replace_with_mask(texts, chosen, cut)


def _without_dateline(sentence: str) -> str:
    """A byline may stand before it."""
    start = 0
    while (found := _DATELINE.match(sentence, start, _LONGEST_SEARCH)) and not _HOLDS_VERDICT.search(found[0]):
        start = found.end()
    return sentence[start:].lstrip()


def bare_title(dispatch: Dispatch) -> str:
    """Without a label such as "VIDEO.", or its outlet's name. Any other name after a dash may be who made the claim."""
    title = dispatch.title.strip()
    if rubric := _TITLE_RUBRIC.match(title, 0, _LONGEST_SEARCH):
        title = title[rubric.end() :]
    if not _TITLE_MARK.search(title):
        return title
    parts = _TITLE_PARTS.split(title)
    end = len(parts[0])
    for mark, part in zip(parts[1::2], parts[2::2], strict=True):
        is_label = "|" in mark or "｜" in mark or mark == "_"
        if (is_label and end > 1.5 * len(part)) or (end and _names_outlet(part, dispatch.source)):
            return title[:end].rstrip()
        end += len(mark) + len(part)
    return title


def _names_outlet(words: str, source: str) -> bool:
    name, outlet = (_NOT_A_LETTER.sub("", one.lower()).removeprefix("the") for one in (words, source))
    site = _NOT_A_LETTER.sub("", source.lower().removeprefix("www.").partition(".")[0]).removeprefix("the")
    return bool(name and name in (outlet, site, f"{site}news")) or bool(_SITE_NAME.search(words[:_LONGEST_SEARCH]))
