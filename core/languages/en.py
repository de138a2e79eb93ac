"""English."""

from ..text.patterns import UPPER, any_of
from .language import DAY, ISO_DATE, YEAR, DayPhrases, Language, TollPhrases

_SPEECH = "said|says|added|adds|told|wrote|asked|noted|explained|continued|tweeted|replied|shouted"
_ABOUT = "(?:(?:at least|more than|over|about|nearly|some|up to|around|almost|another|all) )?"
_RISES_TO = "(?:to|at|reache[ds]|passe[ds]|tops|hits)"
_MONTH = "(?:jan|feb|apr|aug|sept?|oct|nov|dec)(?:uary|ruary|il|ust|ember|ober)?|march|may|june|july"
_PEOPLE = "(?:^| )# (?:more |other )?(?:(?:[a-z-]+ )?(?:[a-z]+s|people|person|[a-z]*m[ae]n|child|children|crew) )?"
_WERE = "(?:(?:were|are|is|have|has|had|been|was|now|confirmed|reported|feared|found|seriously|critically|also) )"
# In "two gunmen killed a guard", the two are not the dead.
_NO_OBJECT = r"(?:[,.;:]|$| (?:in|by|as|after|and|when|at|on|during|across|near|while|since|so far|amid|following)\b)"

LANGUAGE = Language(
    stop_words="""
        a about above after again against all also although am among an and another any are aren around as at be
        because been before being below between both but by can cannot could couldn d did didn do does doesn doing
        don down during each either else even ever every few for from further had hadn has hasn have haven having he
        her here hers herself him himself his how however i if in into is isn it its itself just ll m many me might
        more most mr mrs ms much must my myself neither no nor not now of off on once only onto or other others our
        ours out over own per re s said same say says shall she should shouldn since so some still such t than that
        the their theirs them themselves then there these they this those though through to too toward towards under
        until up upon us ve very via was wasn we were weren what when where whether which while who whom whose why
        will with within without would wouldn yet you your yours
    """,
    negations="no not never t cannot without",
    fact_words="""
        two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
        eighteen nineteen twenty thirty forty fifty dozen dozens hundred hundreds thousand thousands million billion
        mln monday tuesday wednesday thursday friday saturday sunday rose rises fell falls higher lower raised
        raises cut cuts gained gains profit loss won wins lost loses approved approves rejected rejects confirmed
        confirms denied denies guilty convicted acquitted arrested released dead died dies killed injured wounded
        alive missing found resigned resigns cancelled canceled
    """,
    abbreviations="""
        Mr|Mrs|Ms|Messrs|Dr|St|Ste|Mt|Ft|Sens?|Reps?|Govs?|Gen|Lt|Col|Maj|Capt|Sgt|Cpl|Pfc|Pvt|Spc|Adm|Cmdr|Brig|Det
        Supt|Insp|Atty|Rev|Prof|Pres|Sec|Amb|Ald|Asst|Dist|vs?|cf
    """,
    last_words="etc|art|May",
    starters="""
        The|An?|He|She|It|They|We|I|You|His|Her|Its|Their|This|That|These|Those|There|But|And|In|On|At|As|If|For|When
        While|After|However|Some|Many|Most|Police|Officials|Mr|Mrs|Ms
    """,
    false_breaks=(
        (r"\b[ap]\.m\.", r"(?:[A-Z][a-z]+day|[A-Z]{1,2}[SDM]?T|Eastern|Central|Pacific)\b"),
        ("[.!?](?:[\"”]|'')", rf"(?:[{UPPER}][^ ]* ){{1,3}}(?:{_SPEECH})(?: [^ \"“`]+){{0,3}}\.\s*$"),
    ),
    link_labels="Continue reading|Read [Mm]ore",
    connectives="But|(?:However|Meanwhile|Also|Still|Nevertheless|Moreover),",
    places="""
        washington|new york|los angeles|san francisco|chicago|london|paris|berlin|rome|madrid|brussels|geneva|vienna
        bonn
        moscow|kyiv|kiev|warsaw|athens|ankara|istanbul|jerusalem|tel aviv|gaza|beirut|cairo|baghdad|tehran|dubai|doha
        kabul|islamabad|new delhi|beijing|hong kong|taipei|seoul|tokyo|manila|bangkok|jakarta|sydney|nairobi|lagos
        johannesburg|toronto|ottawa|mexico city|havana|lima|oslo|united nations
    """,
    byline_words="By",
    own_words="I|We|My|Our",
    rubrics=r"""
        watch(?: live)?|video|photos|in (?:pictures|photos)|breaking(?: news)?|exclusive|first on \w+|revealed
        update(?: \d+)?|highlights
    """,
    live_labels=r"""
        live|as it happened|(?:[\w-]+ ){0,3}live (?:updates|briefing|blog|news)
        (?:[\w-]+ ){0,3}(?:news|politics|war|crisis|business) live
    """,
    kept_labels="""
        false|fake|hoax|myth|rumou?r|claim|satire|not?|never|wrong|misleading|unconfirmed|fact|opinion|comment|editorial
        analysis|review|police|reports?|sources?|officials?|study|poll|says?|said|according|file|topshot|note|warning
        correction|sponsored|advertisement
    """,
    site_names=r"[\w.-]+\.(?:com|org|net)|[KW][A-Z]{3}-TV",
    never_last="""
        the|an?|of|and|or|but|that|with|from|its|their|his|whose|which|than|as|at|by|to|for|has|have|had|was|were|is|are
    """,
    run_ins="""
        The|An|He|She|They|It|We|My|His|Her|This|These|There|When|While|If|As|After|In|On|At|For|With|What|How|Why
        Get|Follow|Sign|See
    """,
    flattened_label=r"Continue reading\.\.\.",
    questions="(?:How|Why) [^,:;–—]*$",
    notice_openings=r"""
        read (?:more|also|next|(?:the )?(?:full|rest|original|whole)|or share|our|on\b)|continue reading|keep reading
        (?:click|tap) (?:here|on|to|for)|sign up\b|subscribe\b
        (?:follow|contact|email|reach|join|support) (?:us|him|her|our)\b
        follow (?:the latest|live|all|along|today's)|share (?:this|on|your)\b|listen (?:to|now|here)
        watch (?:the|live|our|a|it)\b
        (?:get|download|try) (?:our|the (?:latest|app|free|best)|all the|breaking|more|your)|(?:learn|find out) more
        please\b|(?:related|more|also|see also|also read|read|watch|now watch|listen):|source: .{0,30}$
        (?:photos?|video|image|caption|credit|tags?):
        (?:related|recommended) (?:articles?|stories|coverage|content)|editor's note
        note:|correction:|story highlights
        advertisement\b|sponsored content|story continues|article continues|scroll down|enlarge this
        (?:image|media) (?:caption|copyright)
        file(?: photo)? ?[-–—:]|in this .{0,40}(?:photo|image|picture)\b|copyright (?:\d|\(c\)|by\b)
        \(?(?:last )?(?:updated|published|posted)(?::|(?: at| on)? (?:\w{3,9}\.? )?\d.{0,30}$)
        this (?:story|article|post|report|piece|blog|live blog|material|content|video) (?:has|was|is|will|may|first
        originally)|(?:an earlier|a previous|a) version of this|this is a (?:developing|breaking)|check back|stay tuned
        thanks? (?:you )?for (?:reading|watching|subscribing)
        (?:additional )?(?:reporting|writing|editing) by|distributed by
        here(?:'s| is| are) (?:what|how|why|who|where|the|a look|everything|some|\d)
        you (?:can|may) (?:also|unsubscribe|follow|reach)
        want (?:more|to (?:read|get|know))|like (?:this|what you)|(?:your|this) browser
        welcome to|catch up|we(?:'d| would) (?:like|love) to|we want to hear|tell us|read on|see (?:all|our)\b
        (?:plus|also in [^:]{1,30}|what's news|latest updates|live updates|pictured|warning[a-z -]*):
        these are the (?:main|key|top)|what (?:to|you need to|we) know|everything you need|we(?:'ll| will) send
        picture taken|a look (?:back )?at|(?:in )?pictures:|photos of
    """,
    notices=r"""
        [Aa]ll [Rr]ights [Rr]eserved
        contributed (?:to this (?:report|story|article)|reporting)|(?:toggle|[Hh]ide) caption
        Sign [Uu]p (?:for|today|to|now|By)|Privacy Policy|Terms of (?:Service|Use)
        ^[A-Z]{2,4}'s (?:[A-Z][^ ]+ ){2,3}(?:(?:talks|speaks) (?:to|with)|asks|reports|explains|has|gets|looks)\b
        has (?:all )?(?:the )?(?:details|latest|more)\.$|^[A-Z]{2,4} News'(?:s)? (?:[A-Z][^ ]+ ){2,3}reports\b
        ^CLOSE [A-Z]|[a-z?'’] MORE[ ,.'’]
        ^(?:[A-Z][^ ]+ ){2,3}(?:writes for|is (?:[Ss]enior |[Mm]anaging )?[Ee]ditor)
        , [A-Z][a-z]+day, [A-Z][a-z]+\.? \d\d?, \d{4}(?:, in [^.]+)?\.$
        (?:our|this|free|daily|morning) newsletter|your inbox|[Cc]lick here|CLICK HERE|Continue reading|Read [Mm]ore\W*$
        ^Follow .* on (?:Twitter|X|Facebook|Instagram)|on Twitter(?::| at)? @|can be reached at \S*[@\[\d]
        (?:, |\()(?:left|right|center|pictured)[,)]? [a-z]+s\b|\((?:left|right|L|pictured)\)
        ^[A-Z]\S+ (?:[A-Z]\S+ ){1,2}is an? [^,.]{0,30}(?:reporter|correspondent|writer|editor|columnist
        contributor) (?:for|at|with|covering|based)
        ^(?:By|BY) [A-Z][^ ]+ [A-Z][^ ]+(?:,? (?:and|[A-Z][^ ]*))*$|enable JavaScript
        [Nn]ewsletter(?::| brings| about)|\bwe (?:take a )?look at|[Ll]ive ?blog|[-–] (?:live|latest)(?: updates| news)
        [Ll]ive updates|(?:[Rr]olling|[Ll]ive) coverage of the|\bis joined by|\b(?:this|our|daily|weekly) podcast
        in (?:a|an undated|this) (?:file |handout )?photo(?: (?:taken|released|provided)|\.$)
        ^[A-Z ,.]+ - [A-Z]{3,9} \d\d?: |^(?:FILE|TOPSHOT)\b|\b(?:[Hh]elp|[Ll]ife|[Hh]ot)lines? (?:is|can be)\b
        (?:offers support|support is available) (?:on|at) \d|(?:, and|&|\band) (?:much )?more\.?$
    """,
    footers="appeared first on|(?:article|story|post|piece) first appeared",
    footer_openings="The (?:post|article)",
    photo_credits=r"""
        Getty Images|/ ?(?:AP|AFP|REUTERS|Reuters|EPA)\)|REUTERS/|\((?:AP |AFP |File )?(?:Photo|Image|Credit)\b
        AP Photo|Photograph(?:er)?:|^Photo(?: by|:)
    """,
    leaning_words="""
        he|she|they|his|her|their|its|him|them|but|and|or|nor|so|however|also|meanwhile|instead|yet|still|nevertheless
        nonetheless|moreover|furthermore|such|these|those|then|thus|therefore|hence|indeed|otherwise|likewise|similarly
        besides,|additionally|consequently|separately|afterwards?|plus|later,|because|rather,|again|finally|which
        in (?:addition|fact|turn|contrast|response|other words|the meantime),
        for (?:example|instance|his part|her part|their part|its part)|as a result,|on the other hand
        (?:at|in|on) the same (?:time|day|statement|interview|document|report|speech),
        even so|by contrast|after all
        the (?:latter|former,|others?|same|two|pair|rest|remarks|comments)|others
        both (?:are|were|have|had|men|sides|said)|neither (?:is|was|has|had|man|side)
        (?:since|until|by|before|after|despite|for|with|at|in|of|among|all of|none of|both of|several of|most of|one of
        some of|many of) (?:then|that|them|these|those|which|this,)
    """,
    pointers="it|this|that|another|here",
    harmless_pointers=r"this (?:week|year|month|morning|weekend|summer|winter|spring|autumn|fall)",
    leaning_phrases=rf"""
        [,"”'’] ?(?:he|she|they) (?:{_SPEECH})(?: [^,"“]{{0,40}})?(?:[.:]|, ["“`a])
        ^(?:On|In|At|By|As|After|Before|When|While|If|Although|Though|Asked|During|Last|Earlier|Later|Now|For
        Since)(?: [a-z0-9]\S*| [A-Z][a-z]+day,?)*,? (?:he|she)\b
        ^[^ ]+(?: [a-z0-9]\S*){{0,5}}, (?:he|she|they|(?:that|those|these) [a-z]+ (?:has|have|is|are|was|were))\b
        ^(?:[^ ]+ )?(?:[Ii]n|[Aa]t|[Oo]n)(?: [A-Z][^ ]*){{1,3}}, (?:he|she|they)\b
        ^(?:In|On|For) [“"][^“”"]+,[”"] (?:he|she)\b
    """,
    sequels="^(?:[^ ,]+ ){1,4}(?:also|added that|then) |^[^,]*, (?:however|meanwhile|though|too|for example),",
    first_person=r"""
        (?:^|[,:;] |\b[a-z]+ |^(?:But|And|If|When|So|Now|Then|As) )I(?:'[a-z]| [a-z])|(?:^We|\bwe)(?:'[a-z]| [a-z])
        (?:^My|\bmy) [a-z]|[a-z] me[ ,.]|^Let's
    """,
    address=r"\b(?:[Oo]ur|us|[Yy]our?|let's)[ ,.'’]",
    attributions=rf"\b(?:{_SPEECH}|say|tells|according to)\b",
    days=DayPhrases(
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
            rf"{DAY}(?:st|nd|rd|th)?(?: of)? (?P<month>{{month}})\b(?!\.? \d\d?\b)(?:\.?,? {YEAR})?",
            rf"(?P<month>{{month}})\.? {DAY}(?:st|nd|rd|th)?\b(?![,.:]\d|%| p(?:ct|er ?cent))(?:(?:-\d\d?)?,? {YEAR})?",
            ISO_DATE,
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
            [a-z]{2,}[^e\\W]ed|agreed|freed|died|used|led|fled|was|were|had|has|have|did|said|told|took|made|met|won
            lost|began|came|went|gave|fell|rose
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
    ),
    tolls=TollPhrases(
        numbers="one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
        " seventeen eighteen nineteen twenty",
        not_counts=any_of(rf"""
            # (?:(?:second|minute|hour|day|night|week|month|year|decade|time|mile|kilomet..|met..|yard|block)s?|km
            feet)\b|# (?:per ?cent|pct|dozen|hundred|thousand|million|mln|{_MONTH})\b
            \b(?:no|aged?|flight|covid|{_MONTH})\.? #\b|\b(?:in|since|of|the|a) (?:19|20)\d\d\b
        """),
        dead=(
            rf"\b(?:death toll|number of (?:dead|deaths))\b[^.;]{{0,70}}? {_RISES_TO} {_ABOUT}#",
            rf"\b(?:kill(?:s|ed|ing)?|deaths of|lives of) {_ABOUT}#",
            rf"{_PEOPLE}(?:{_WERE}*(?:dead|died?|deaths|lost their lives)\b|{_WERE}+killed|killed{_NO_OBJECT})",
            rf"\bclaim(?:s|ed|ing) {_ABOUT}# lives",
        ),
        injured=(
            rf"\b(?:injur|wound)(?:s|es|ed|ing) {_ABOUT}#",
            rf"{_PEOPLE}(?:{_WERE}+(?:injured|wounded|hurt)|(?:injured|wounded|hurt){_NO_OBJECT})",
        ),
    ),
    floors="(?:more than|over) #",
    pending=r"""
        \b(?:will|(?:is|are) to|(?:set|due|expected|scheduled|slated|poised|plans?|prepar\w+|seek(?:s|ing)|about
        likely) to
        heading (?:to|for)|[Aa]head of|[Aa]waits?|upcoming|(?:Set|Expected|Plans?|Poised) to|Will)\b
        ^(?:[A-Z]\S* (?:[a-z]+ )?){1,4}to (?i:hold|meet|visit|announce|unveil|vote|resume|face|host|sign|begin|open)\b
    """,
    ongoing=r"\b(?:ongoing|under ?way|continu(?:es|ing))\b",
    ended=r"\b(?:end(?:s|ed)|suspend(?:s|ed)|call(?:s|ed) off|lift(?:s|ed)|reopen(?:s|ed)|concluded|is over)\b",
    calamities=(
        "quake|tremor|aftershock",
        r"crash|colli[ds]|derail|pile-?up",
        r"fires?\b|blaze|explo[sd]|blast|inferno",
        "flood|storm|cyclone|hurricane|typhoon|tornado|landslide|mudslide|avalanche",
        r"shipwreck|capsiz|\bs[aiu]nk|drown",
        r"shoot|\bshot\b|gunm[ae]n|gunfire|stabb|attack|bomb|strikes?\b|shelling|clash|explo[sd]|blast",
        "outbreak|epidemic|virus|cholera",
    ),
)
