"""Sentences that lean on the one before."""

import numpy as np
import pyarrow as pa

from ..arrays import Bools
from .patterns import HAN, LOWER, UPPER, WORD_END, any_of, matches

# A first word that needs what came before, in any case.
_OPENERS = {
    "en": """
        he|she|they|his|her|their|its|him|them|but|and|or|nor|so|however|also|meanwhile|instead|yet|still|nevertheless
        nonetheless|moreover|furthermore|such|these|those|then|thus|therefore|hence|indeed|otherwise|likewise|similarly
        besides,|additionally|consequently|separately|afterwards?|plus|later,|rather,|again|finally|which
        in (?:addition|fact|turn|contrast|response|other words|the meantime),
        for (?:example|instance|his part|her part|their part|its part)|as a result,|on the other hand
        (?:at|in|on) the same (?:time|day|statement|interview|document|report|speech),
        even so|by contrast|after all
        the (?:latter|former,|others?|same|two|pair|rest|remarks|comments)|others
        both (?:are|were|have|had|men|sides|said)|neither (?:is|was|has|had|man|side)
        (?:since|until|by|before|after|despite|for|with|at|in|of|among|all of|none of|both of|several of|most of|one of
        some of|many of) (?:then
        that|them|these|those|which|this,)
    """,
    "fr": """
        elles?|ils|eux|lui|[a-z']+ d'entre (?:eux|elles)|mais|et|or|ou|donc|car|puis|ensuite|enfin|cependant|toutefois
        néanmoins|pourtant|ainsi|aussi
        ces
        en (?:outre|revanche|effet|fait|conséquence|parallèle|cause|réponse|réaction|attendant)
        par (?:ailleurs|exemple|conséquent|contre|la suite)
        cel(?:ui|les?)|ceux|cela|ça|ceci|ce dernier|cette dernière|ce qui|de (?:plus|même),|de (?:son|leur) côté
        d'ailleurs|d'autres|d'autant|du coup|sa|son|ses|leurs?
        (?:selon|pour|d'après|parmi|avec|chez) (?:lui|elles?|eux|ces?|cette)|pour (?:autant|sa part|cela)
        depuis(?:,| lors)|dès lors|autre|tous deux|les deux|résultat|même|sauf que|alors,|dans le même temps|ici,|là,
    """,
}
# Words that point back, unless they point at the calendar or at nothing, as in "it is raining".
_POINTERS = {
    "en": ("it|this|that|another|here", r"this (?:week|year|month|morning|weekend|summer|winter|spring|autumn|fall)"),
    "fr": (
        f"il|ce|cet|cette|c'[a-zé]+|une? [{LOWER}]+(?: [{LOWER}'’]+){{0,2}},? (?:qui|que|dont)",
        """
        il (?:y |faut|faudra|fera|pleut|existe)|ces? (?:[a-z]+di|dimanche|matin|soir|week-end|mois|\\d)
        cet(?:te)? (?:année|semaine|nuit|été|hiver|automne|après-midi)
        """,
    ),
}
_SPEECH = "said|says|added|adds|told|wrote|asked|noted|explained|continued|tweeted"
# Further in: a pronoun with no name before it.
_LEANS = {
    "en": rf"""
        [,"”'’] ?(?:he|she|they) (?:{_SPEECH})(?: [^,"“]{{0,40}})?(?:[.:]|, ["“`a])
        ^(?:On|In|At|By|As|After|Before|When|While|If|Although|Though|Asked|During|Last|Earlier|Later|Now|For
        Since)(?: [a-z0-9]\S*| [A-Z][a-z]+day,?)*,? (?:he|she)\b
        ^(?:In|On|For) [“"][^“”"]+,[”"] (?:he|she)\b
    """,
    "fr": r"""
        -(?:t-)?(?:il|elle)s? (?:[a-z]+é|dit|écrit)[ ,.]|, [a-zé]+-(?:t-)?(?:il|elle)s?[.,]
        ^[^ ]+(?: [a-zà-ÿ0-9]\S*)*, (?:elles?|ils)\s
    """,
    "zh": """
        ^(?:[0-9一二三四五六七八九十]+、|[①-⑳…]|[（(][0-9一二三四五六七八九十][）)])
        ^[“"]?(?:他|她|它|其[中他余次间实]?|该|此[外前后次举事案时]?|这[^几两个]|这个[^五春周月星暑]|那|上述|但|可是
        然而|不过|而|并[^购]|同时|与此同时|另外|另据|另一|还|也|又|因此|因而|所以|于是|对此|为此|据此|由此|至此|随后|之后
        接着|随即|最后|最终|其后|双方|两人|二人|后者|前者|当时[^间]|当[天日晚]|后来|因为|比如|例如|如此|否则|总之|首先
        [一二三四五]是|除此|对于这|事实上|实际上|甚至|尤其|可见|要)
    """,
}
_SEQUELS = {
    "en": "^(?:[^ ,]+ ){1,4}(?:also|added that|then) |^[^,]*, (?:however|meanwhile|though|too|for example),",
    "fr": "^(?:[^ ,]+ ){1,5}(?:également|aussi|toutefois|cependant|néanmoins|pourtant|quant à|par ailleurs)[ ,]"
    "|^[^,:]* (?:cet (?:[b-df-z]|a[^p])|cette (?:[b-df-mo-rt-z]|a[^n]|e))",
    "zh": "^[^，]*(?:[还也又]|同时|进一步)(?:表示|称|指出|说|强调|透露|提到)",
}
_OPENER = {language: rf"^[^\w{HAN}À-ÿ]*(?i:{any_of(words)}){WORD_END}" for language, words in _OPENERS.items()}
_POINTER = {
    language: (rf"^[^\w{UPPER}]*(?i:{any_of(words)}){WORD_END}", rf"^\W*(?:(?i:{any_of(harmless)})|IT\b)")
    for language, (words, harmless) in _POINTERS.items()
}
_LEAN = {language: any_of(phrases) for language, phrases in _LEANS.items()}


def is_dangling(texts: pa.Array, language: str) -> Bools:
    dangling = np.zeros(len(texts), bool)
    for patterns in (_OPENER, _LEAN):
        if language in patterns:
            dangling |= matches(texts, patterns[language])
    if language in _POINTER:
        pointer, harmless = _POINTER[language]
        points = matches(texts, pointer)
        dangling |= points & ~matches(texts, harmless, points)
    return dangling


def is_sequel(texts: pa.Array, language: str) -> Bools:
    """Clear by itself, but an "also" or a "however" inside implies that something was said before."""
    return matches(texts, _SEQUELS[language]) if language in _SEQUELS else np.zeros(len(texts), bool)
