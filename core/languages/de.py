"""German."""

from ..text.patterns import LOWER, UPPER, WORD_END, any_of
from .language import DAY, ISO_DATE, YEAR, DayPhrases, Language, TollPhrases

_WORD = f"[{LOWER}]+"
_NAME = f"[{UPPER}][^ ]+"
_SPEECH = (
    "(?:sag|erklär|beton|mein|berichte|teil|warn|forder|erzähl|kritisier|behaupte)(?:t|te|ten|e?n)|schr(?:ieb|eibt)"
)
_WEEKDAYS = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag|Sonnabend Sonntag"
_TIMES_OF_DAY = ("", "morgen", "vormittag", "mittag", "nachmittag", "abend", "nacht")
_MONTH = "januar|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember"
_ABOUT = "(?:(?:mindestens|mehr als|über|etwa|rund|fast|knapp|bis zu|insgesamt) )?"
_PEOPLE = f"(?:^| )# (?:weitere )?(?:menschen?|person|mann|männer|frau|kind|[{LOWER}0-9-]{{3,}}(?:en|er|e)) "
_SAME_CLAUSE = f"(?:[{LOWER}-]+ ){{0,7}}?"

LANGUAGE = Language(
    stop_words="""
        ab aber alle allem allen aller allerdings alles als also am an andere anderem anderen anderer anderes ans
        auch auf aufs aus außer außerdem bei beide beiden beim bereits bevor bin bis bist bzw da dabei dadurch dafür
        dagegen daher damit danach dann daran darauf daraus darf darin darüber darum darunter das dass davon davor
        dazu dein deine dem den denen denn dennoch der deren des deshalb dessen dich die dies diese diesem diesen
        dieser dieses dir doch dort du durch dürfen dürfte eben ein eine einem einen einer eines einige einigen
        einiger er erst es etwa etwas euch euer frau für gab ganz gar gegen gegenüber gewesen geworden gibt habe
        haben hast hat hatte hätte hatten hätten herr hier hinter ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres
        im immer in indem ins ist ja je jede jedem jeden jeder jedes jedoch jene jenen jener jetzt kann kein keine
        keinem keinen keiner können konnte könnte konnten könnten laut man manche mehr mehrere mehreren mein meine
        meinem meinen meiner mich mir mit muss müssen musste mussten nach nachdem neben nicht nichts noch nun nur ob
        obwohl oder ohne per s sagt sagte schon sehr sei seien sein seine seinem seinen seiner seines seit selbst
        sich sie sind so sogar solche solchen soll sollen sollte sollten sondern sonst sowie sowohl statt trotz über
        um und uns unser unsere unserem unseren unserer unter viel viele vielen vom von vor während wann war wäre
        waren wären warum was weder wegen weil welche welchem welchen welcher welches wem wen wenn wer werde werden
        wie wieder will wir wird wo wohl wollen wollte worden wurde würde wurden würden zu zudem zum zur zwar
        zwischen
    """,
    negations="nicht nie niemals kein keine keinem keinen keiner ohne",
    fact_words="""
        zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn zwanzig dreißig vierzig
        fünfzig dutzende hundert hunderte tausend tausende million millionen milliarde milliarden montag dienstag
        mittwoch donnerstag freitag samstag sonnabend sonntag steigt steigen stieg gestiegen sinkt sinken sank
        gesunken höher niedriger erhöht senkt gesenkt gewinn verlust gewinnt gewonnen verliert verloren sieg
        niederlage beschlossen abgelehnt bestätigt dementiert schuldig verurteilt freigesprochen festgenommen
        freigelassen tot tote toten starb stirbt gestorben getötet verletzt verletzte vermisst gefunden gerettet
        rücktritt zurückgetreten abgesagt
    """,
    abbreviations=r"""
        Dr|Prof|St|Nr|Mio|Mrd|Abs|Hr|Fr|Dipl|Ing|Mr|Mrs|bzw|ca|vs|sog|ggf|inkl|zzgl|evtl|vgl|ehem|geb|mind|rd
        z\. ?B|u\. ?a|d\. ?h|v\. ?a|z\. ?T
    """,
    ordinals=r"\d{1,3}|1000|[IVX]{1,5}|\d\d?\.\d\d?",
    last_words=r"etc|usw|Co|k\.o",
    starters="""
        Der|Die|Das|Den|Dem|Ein|Eine[mnr]?|Er|Sie|Es|Wir|Ich|Man|Diese[mnrs]?|Seine?|Ihre?|Doch|Aber|Und|Denn|Auch|Nun
        Jetzt|Da(?:bei|mit|für|zu|nach|nn)?|Dort|Hier|So|I[mn]|A[mn]|Auf|Aus|Beim?|Mit|Nach|Vo[mnr]|Für|Zu[mr]?|Seit
        Laut|Trotz|Als|Wenn|Weil|Was|Wer|Wie|Wo|Warum|Viele|Alle|Nur|Noch|Schon|Zudem|Zuvor|Außerdem|Allerdings
    """,
    link_labels="Weiterlesen|[Mm]ehr lesen",
    connectives="Doch|Aber",
    places="""
        münchen|hamburg|köln|frankfurt|düsseldorf|stuttgart|leipzig|wien|zürich|bern|brüssel|moskau|peking|teheran|rom
    """,
    byline_words="Von",
    own_words="Ich|Wir",
    rubrics="eilmeldung|eil|exklusiv|bildergalerie|fotostrecke|in bildern|im video",
    live_labels=r"""
        (?:[\w-]+-)?(?:liveblog|liveticker|newsblog|newsticker)(?: [\w-]+)?|[\w -]{1,30} im live(?:blog|ticker)
    """,
    kept_labels="""
        falsch|gerücht|nicht|kein|laut|polizei|studie|umfrage|meinung|kommentar|kolumne|glosse|faktencheck|anzeige
    """,
    never_last="""
        der|die|das|de[mns]|eine[mnrs]?|und|oder|aber|dass|weil|von|vom|für|im|in|am|zu[mr]|beim|seine[mnr]?|ihre[mnr]?
    """,
    questions=r"""
        (?:Warum|Wieso|Weshalb|Wie|Was|Wer|Wo|Wann|Wor(?:an|auf|um)|Welche[mnrs]?) [^,:;–]*$
        (?:Warum|Wieso|Weshalb|Woran|Wie Sie)\b
    """,
    notice_openings=r"""
        (?:hier )?(?:lesen|erfahren|finden|sehen|hören|testen|verfolgen|abonnieren|klicken|melden) sie\b|weiterlesen
        mehr (?:dazu|lesen|zum thema|im|infos?)\b|alle (?:news|infos|informationen|entwicklungen|ergebnisse|details)
        (?:foto|bild|quelle|video|anzeige|hinweis|lesetipp|auch interessant)s?:|jetzt (?:abonnieren|anmelden|lesen)
        wir (?:zeigen|erklären|haben nach|stellen|verraten)|die wichtigsten (?:fragen|antworten|infos)|aufgezeichnet von
        (?:eine? |der |die |das )?(?:interview|gespräch|kommentar|gastbeitrag|kolumne|überblick|analyse|reportage
        essay)(?: (?:von|vom|mit|über)\b|\.?$)
        dieser (?:artikel|beitrag|text) (?:ist|wurde|erschien)|das (?:müssen|sollten) sie|ein besuch (?:an|bei|in|im)\b
    """,
    notices=rf"""
        [Aa]lle Rechte vorbehalten|\+\+\+|(?:im|zum|unserem) (?:Live|News)-?(?:[Bb]log|[Tt]icker)
        [Uu]nser(?:e[mnr]?)? (?:Newsletter|Podcast|Autor|Kolumnist|Reporter|Rechner)|(?:lesen|erfahren|finden) Sie hier
        ^Von {_NAME}(?:,? (?:und|von|de|{_NAME}))+\.?$|^Aus {_NAME} berichte[tn] |-Gespräch von|laufend aktualisiert
    """,
    footers="erschien zuerst (?:auf|bei)",
    footer_openings="Der (?:Beitrag|Artikel)",
    photo_credits=r"Foto: |/dpa\b|picture alliance",
    leaning_words="""
        er|sie|ihm|ihn|ihnen|ihr|ihre[mnrs]?|sein|seine[mnrs]?|deren|dessen|beide|solche[mnrs]?|andere|letztere[rs]?
        aber|doch|und|oder|denn|sondern|auch|zudem|außerdem|allerdings|dennoch|trotzdem|jedoch|deshalb|deswegen|daher
        da(?:bei|mit|für|zu|nach|nn|von|vor|gegen|durch|hinter|mals|ran|rauf|raufhin|raus|rin|rüber|rum|runter)
        dort|hier|so|zuvor|anschließend|demnach|stattdessen|ebenfalls|zugleich|gleichzeitig|unterdessen|somit|also
        derweil|diesmal|vielmehr|d(?:er|ie|en|em) (?-i:hat|haben|ist|sind|war|waren|wird|werden|kann|können|soll|will)
        hinzu|nein|ja|zum beispiel|(?:der )?grund (?:dafür|ist|sind|war)
    """,
    pointers="""
        es|dies|diese[mnrs]?
        das (?:(?-i:[a-zäöü]+t)|war|sei|soll|sollte|kann|könnte|will|muss|wird|gab|ging|hatte|dürfte|sind|sagte|teilte
        berichte(?:te|n)|sagen|zeigen|haben)
    """,
    harmless_pointers="""
        es (?:gibt|gab|regnet|schneit|droh)|diese[mnrs]? (?:woche|jahr|monat|wochenende|sommer|winter|[a-z]+tag)
    """,
    leaning_phrases=rf"""
        ^[^ ]+ (?:{_WORD} )+(?:er|sie|ihn|ihm){WORD_END}|[,“«"] (?:{_SPEECH}|so) (?:er|sie){WORD_END}
        ^(?:[^ ,:]+ ){{2,4}}(?:dagegen|hingegen|dort) |^(?:[^ ,:]+ ){{2,3}}(?:[a-zäöü][^ ,:]* ){{1,2}}er [^ ]
        , (?:hieß|heißt) es(?: weiter)?\.$
    """,
    sequels=r"""
        ^(?:Nun|Inzwischen|Mittlerweile)\b
        ^(?:[^ ,]+ ){1,5}(?:zudem|außerdem|jedoch|allerdings|ebenfalls|dagegen|indes|aber)\b
    """,
    first_person=f"(?:^| )(?:[Ii]ch|[Ww]ir|mich|mir|[Mm]ein(?:e[mr])?){WORD_END}",
    address=f"""
        (?:^| )(?:uns|[Uu]nser(?:e[mnrs]?)?|[Dd]u|dich|dir|euch){WORD_END}
        [{LOWER},] (?:Sie|Ihnen|Ihre?[mnr]?){WORD_END}
    """,
    reported_speech=f"(?:^| )(?:sei|seien|habe|werde|könne|müsse|wolle|solle|gebe|dürfe|gehe){WORD_END}",
    attributions=rf"""
        \b(?:{_SPEECH}|[Ll]aut|zufolge|Angaben|so [{UPPER}d]|hieß|heißt es)
        , [^,]*\b(?:sei|seien|habe|werde|könne|müsse)\b
    """,
    days=DayPhrases(
        months="Januar|Jänner|Jan Februar|Feb März April Mai Juni Juli August|Aug September|Sept Oktober|Okt"
        " November|Nov Dezember|Dez",
        weekdays=" ".join(
            "|".join(name + time for name in day.split("|") for time in _TIMES_OF_DAY) for day in _WEEKDAYS.split()
        ),
        near_days={-2: "vorgestern", -1: "gestern", 0: "heute", 1: "morgen", 2: "übermorgen"},
        clues=("tag", "Mittwoch", "Sonnabend", "estern", "eute", "orgen"),
        date_clue=r"[0-9](?:\.\s?[JFMASOND0-9]|-\d\d-)",
        dates=(
            rf"{DAY}\.\s?(?P<month>{{month}})\b(?:\.?\s{YEAR})?",
            rf"{DAY}\.(?P<month>[01]?\d)\.{YEAR}",
            ISO_DATE,
        ),
        shifts={
            "last week": "@ (?:der )?(?:vergangene|letzte)[rn] Woche",
            "next week": "@ (?:der )?(?:kommende|nächste)[rn] Woche",
            "last": "(?:vergangenen|letzten) @",
            "next": "(?:kommenden|nächsten) @",
            "last year": "@ (?:des )?(?:vergangenen|letzten) Jahres",
            "this year": "@ dieses Jahres",
            "next year": "@ (?:des )?(?:kommenden|nächsten) Jahres",
            "label": r"\b(?:vom|des) @(?! an\b)",
        },
        not_a_day=any_of(r"""
            \b(?:jede[nm]|ein(?:e[mn])?|ersten|zweiten|schwarze[nr]|seit(?: dem)?|bis(?: zum)?|vor dem|nach dem|noch) @
            (?:Welt|Bild|Zeitung) am @|@ bis\b|@[ -](?:[Jj]ournal|[Ss]how|noch)\b|\bgeboren am @
        """),
        # "Heute" means "nowadays" as often as not, and weekdays are also surnames.
        idioms=any_of(r"""
            (?-i:(?<=\w )(?:Morgen|[A-Z]\w+ (?:Mon|Frei|Sonn)tag))|\bvon (?:gestern|morgen)
            (?<!hat )(?<!haben )(?<!wurde )(?<!wird )(?<!soll )(?<!sollen )(?<!beginnt )heute(?! (?:früh|\w*mittag
            morgen|abend|nacht))
        """),
        past=any_of("""
            hat|haben|hatten?|war|waren|wurden?|gab|kam|kamen|ging|starb|starben|fiel|fand|begann|gewann|verlor|traf
            sprach|(?:sag|teil|erklär|melde|berichte|kündig|bestätig|stürz|brann|ereigne)ten?
            [a-zäöü]*ge[a-zäöüß]{3,}(?:t|en)(?=[.,]|$)
        """),
        future="wird|werden|soll|sollen|will|wollen|beginnt|startet|findet|geplant|ab",
    ),
    tolls=TollPhrases(
        numbers="ein|eine|einen zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn"
        " sechzehn siebzehn achtzehn neunzehn zwanzig",
        not_counts=any_of(rf"""
            # (?:(?:minute|stunde|woche)n?|(?:tag|monat|jahr)(?:en?)?|(?:kilo)?metern?|uhr|prozent|mal|million(?:en)?)\b
            #\. (?:{_MONTH})|\b(?:seit|jahr|{_MONTH}) (?:19|20)\d\d\b
        """),
        dead=(
            rf"\bzahl der (?:toten|todesopfer)\b[^.;]{{0,70}}? auf {_ABOUT}#",
            r"(?:^| )# (?:weitere )?(?:tote[nr]?|todesopfern?)\b",
            rf"\b(?:starben|sterben|tötete?n?|tod von) {_ABOUT}#",
            rf"{_PEOPLE}{_SAME_CLAUSE}(?:getötet|gestorben|ums leben|starben|sterben|tot)\b",
        ),
        injured=(
            rf"\bzahl der verletzten\b[^.;]{{0,70}}? auf {_ABOUT}#",
            r"(?:^| )# (?:weitere )?(?:schwer|leicht)?verletzte[nr]?\b",
            rf"{_PEOPLE}(?:(?:wurden?|sind|ist|seien|teils|zum teil|schwer|leicht) )*verletzt\b",
        ),
    ),
    floors="(?:mehr als|über) #",
    pending=r"""
        (?:^| )(?:will|wollen|erwartet|geplant|voraussichtlich|bevor)[ ,.]
    """,
    ongoing=r"dauer[tn] (?:weiter )?an\b|\b(?:laufend|anhaltend|andauernd)e",
    ended=r"beendet|zu ende|aufgehoben|ausgesetzt|wieder (?:frei|offen|geöffnet)",
    calamities=(
        "beben",
        "unfall|unfälle|absturz|kollision|zusammenstoß|entgleis",
        r"brand\b|brände|brandkatastrophe|feuer\b|flammen|explosion",
        "hochwasser|überschwemm|flut|sturm|unwetter|taifun|hurrikan|tornado|erdrutsch|lawine",
        "schiffbruch|kenter|ertrunken",
        "schüsse|schießerei|angriff|anschlag|attacke|bombe|explosion",
        "epidemie|virus|cholera",
    ),
)
