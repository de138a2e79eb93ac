"""Text that comes with the news and is not news: credits, captions, pleas, links and notices."""

import numpy as np
import pyarrow as pa

from ..arrays import Bools, Ints
from .patterns import HAN, any_of, matches

_EVERYWHERE = any_of(r"""
    https?://|www\.[a-z]|pic\.twitter|[a-z]@[a-z-]+\.[a-z]|\(@\w+\)|©|^>>|★|\{[^{}]*[:;][^{}]*\}|^\([^()]*\)$|^\[.*\]$
""")
_PHOTO_CREDIT = any_of(r"""
    Getty Images|/ ?(?:AP|AFP|REUTERS|Reuters|EPA)\)|REUTERS/|\((?:AP |AFP |File )?(?:Photo|Image|Credit)\b|AP Photo
    Photograph:|^Photo(?: by|:)|[ /]摄[）)]?$
""")
_LONGEST_CAPTION = 2  # sentences

# Phrases that give a sentence away when it opens with them, in any case...
_OPENINGS = {
    "en": r"""
        read (?:more|also|next|(?:the )?(?:full|rest|original|whole)|or share|our|on\b)|continue reading|keep reading
        (?:click|tap) (?:here|on|to|for)|sign up\b|subscribe\b
        (?:follow|contact|email|reach|join|support) (?:us|him|her|our)\b
        follow (?:the latest|live|all|along|today's)|share (?:this|on|your)\b|listen (?:to|now|here)
        watch (?:the|live|our|a|it)\b
        (?:get|download|try) (?:our|the (?:latest|app|free|best)|all the|breaking|more|your)|(?:learn|find out) more
        please\b
        (?:related|more|also|see also|also read|read|watch|now watch|listen):|source: .{0,30}$
        (?:photos?|video|image|caption|credit|tags?):
        (?:related|recommended) (?:articles?|stories|coverage|content)|editor's note
        eds?:|note:|correction:|story highlights
        advertisement\b|sponsored content|story continues|article continues|scroll down|enlarge this
        (?:image|media) (?:caption|copyright)
        file(?: photo)? ?[-–—:]|in this .{0,40}(?:photo|image|picture)\b|copyright (?:\d|\(c\)|by\b)
        \(?(?:last )?(?:updated|published|posted)(?::|(?: at| on)? (?:\w{3,9}\.? )?\d.{0,30}$)
        this (?:story|article|post|report|piece|blog|live blog|material|content|video) (?:has|was|is|will|may|first
        originally)
        (?:an earlier|a previous|a) version of this|this is a (?:developing|breaking)|check back|stay tuned
        thanks? (?:you )?for (?:reading|watching|subscribing)
        (?:additional )?(?:reporting|writing|editing) by|story filed by|distributed by|for use by clients|submitted by
        here(?:'s| is| are) (?:what|how|why|a look|the latest|everything|some)
        you (?:can|may) (?:also|unsubscribe|follow|reach)
        want (?:more|to (?:read|get|know))|like (?:this|what you)|write to \w+ \w+ at|(?:your|this) browser
        we(?:'ll| will) send|picture taken|a look (?:back )?at|(?:in )?pictures:|photos of|this is a photo
    """,
    "fr": r"""
        (?:[àa] )?(?:lire|voir|écouter|relire|revoir) (?:aussi|également|la suite|l'article|plus|notre|sur)
        en savoir plus
        (?:suivez|retrouvez|découvrez|abonnez|inscrivez|cliquez|écoutez|regardez|recevez|téléchargez|revivez|lisez
        testez|posez|consultez|racontez|partagez)\b
        continuer (?:la lecture|à lire)|publicité\W*$|crédits? (?:photo|image)|photo ?(?::|d'illustration)
        (?:publié|mis à jour|modifié) le \d
        cet article (?:est|a été|vous)|article (?:réservé|original)|articles? (?:en rapport|liés?)|propos recueillis
        on (?:vous (?:explique|dit|résume|raconte)|fait le point)
        voici (?:ce|les|comment|pourquoi|nos?|tout)|ce qu'il faut (?:savoir|retenir)
        (?:toutes les|nos) (?:infos|informations|explications)|pour (?:aller plus loin|afficher ce)
    """,
    "zh": r"""
        [（(【]?(?:原标题|原题|责任编辑|责编|编辑|来源|作者|记者|摄影|图片|图|文|声明|免责声明|版权声明|相关报道
        相关新闻|相关阅读|推荐阅读|延伸阅读|关键词|标签)\s*[：:/|丨】]
        点击[^量率]|扫描.{0,4}二维码|扫码|长按|欢迎(?:关注|订阅|转发)|请(?:关注|点击)|更多(?:精彩|内容|资讯|详情)|图为
        资料图|[▲△↑]
        (?:\d\W)?本(?:文|网|站[^比赛])|[（(][^（）()]*[）)]$
    """,
}
# ...and anywhere in it, as written.
_PHRASES = {
    "en": r"""
        appeared first on|(?:article|story|post|piece) first appeared|[Aa]ll [Rr]ights [Rr]eserved
        contributed (?:to this (?:report|story|article)|reporting)|(?:toggle|[Hh]ide) caption
        Sign [Uu]p (?:for|today|to|now|By)|Privacy Policy|Terms of (?:Service|Use)|STORY CAN END|OPTIONAL TRIM
        ^[A-Z]{2,4}'s (?:[A-Z][^ ]+ ){2,3}(?:(?:talks|speaks) (?:to|with)|asks|reports)\b
        has (?:all )?the details\.$|^CLOSE [A-Z]|[a-z?'’] MORE[ ,.'’]
        ^(?:[A-Z][^ ]+ ){2,3}(?:writes for|is (?:[Ss]enior |[Mm]anaging )?[Ee]ditor)
        , [A-Z][a-z]+day, [A-Z][a-z]+\.? \d\d?, \d{4}(?:, in [^.]+)?\.$
        (?:our|this|free|daily|morning) newsletter|your inbox|[Cc]lick here|CLICK HERE|Continue reading|Read [Mm]ore\W*$
        ^Follow .* on (?:Twitter|X|Facebook|Instagram)|on Twitter(?::| at)? @|can be reached at \S*[@\[\d]
        (?:, |\()(?:left|right|center|pictured)[,)]? [a-z]+s\b|\((?:left|right|L|R|pictured)\)
        ^[A-Z]\S+ (?:[A-Z]\S+ ){1,2}is an? [^,.]{0,30}(?:reporter|correspondent|writer|editor|columnist
        contributor) (?:for|at|with|covering|based)
        ^(?:By|BY) [A-Z][^ ]+ [A-Z][^ ]+(?:,? (?:and|[A-Z][^ ]*))*$|licensing opportunities
        available without charge to any|reprint permission|enable JavaScript
    """,
    "fr": r"""
        est apparu en premier sur|[Tt]ous droits réservés
        notre (?:newsletter|direct|live|application|podcast|journaliste|envoyée? spéciale?)|Lire la suite
        réservée? aux abonnés
        vous (?:explique|résume|raconte|dit tout|propose|dévoile)|fait le point\.
        , (?:retrouvez|découvrez|suivez) |à voir ou écouter
        0\d(?:[. ]\d\d){4}|^Ce soir à \d+h|^En salles? (?:le|depuis)
        ^Par [A-Z][^ ]+ [A-Z][^ ]+(?:,? (?:et|[A-Z][^ ]*))*$
    """,
    "zh": rf"""
        版权所有|未经(?:授权|许可).{{0,12}}转载|转载请|返回[{HAN}]{{2,6}}(?:首页|，查看)|查看更多|原文链接
        最早出[現现][於于]|阅读(?:全文|原文)|二维码下载|微信(?:公众)?号[：:]|仅代表作者|仅[供作](?:读者)?参考|本[站网]不
        (?:供图|截图|/文)[）)]?$|[日拍]摄）。?$|^这是.*拍摄|（[左右中][一二三]?）|记者[{HAN}]{{2,4}}摄|文章纠错
        不构成投资建议|^【[^】]*$|^[^【]*】|(?:中图分类号|文章编号)[：:]
    """,
}
_OPENING = {
    language: rf"^[^\w{HAN}À-ÿ\"“«`'’‘]{{0,3}}(?i:{any_of(phrases)})" for language, phrases in _OPENINGS.items()
}
_PHRASE = {language: f"{_EVERYWHERE}|{_PHOTO_CREDIT}|{any_of(phrases)}" for language, phrases in _PHRASES.items()}


def is_boilerplate(texts: pa.Array, paragraph: Ints, language: str) -> Bools:
    """Feeds in other languages often carry their software's English notices."""
    known = language if language in _OPENING else "en"
    found = matches(texts, _OPENING[known]) | matches(texts, _PHRASE[known])
    # A short paragraph that leads up to a photograph's credit is its caption.
    for credit in np.flatnonzero(matches(texts, _PHOTO_CREDIT, found)):
        first = np.searchsorted(paragraph, paragraph[credit])
        if credit - first <= _LONGEST_CAPTION:
            found[first:credit] = True
    return found
