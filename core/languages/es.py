"""Spanish."""

from ..text.patterns import LOWER, UPPER, WORD_END, any_of
from .language import DAY, ISO_DATE, YEAR, DayPhrases, Language, TollPhrases

_SPEECH = any_of("""
    dijo|dice|sostuvo|sostiene|advirtió|advierte|pidió|escribió|añadió|contó|cuenta
    (?:afirm|asegur|explic|señal|indic|agreg|declar|expres|destac|coment|relat|remarc|manifest|inform|confirm)[óa]
""")
_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre|setiembre octubre noviembre diciembre"
_ABOUT = "(?:(?:al menos|por lo menos|más de|casi|cerca de|unos|unas|otras|otros) )?"
_PEOPLE = f"(?:^| )# (?:(?:[{LOWER}]+s|persona|hombre|mujer) ){{0,2}}"
_DEAD = "(?:muert[oa]s?|fallecid[oa]s?|muertes|murieron|murió|fallecieron|mueren|víctimas (?:mortales|fatales))"
_WERE = "(?:(?:resultaron|resultó|fueron|fue|han|ha|quedaron) )?"
_BEFORE_A_NOUN = "el|las?|los|una?|un[oa]s|sus?|es[ae]|est[ae]|cada|del?|al?|en|con|sin|por|para|sobre|entre|tras"
_BARE_VERB = (
    f"[A-Za-z][{LOWER}]+(?:ó|[aeid]rá)"
    "|(?i:dijo|hizo|tuvo|estuvo|sostuvo|fue|está|venía|tiene|debe|busca|quiere|alcanza|incluye|habr?ían? sido)"
)

LANGUAGE = Language(
    stop_words="""
        a acá además ahí ahora al algo algún alguna algunas alguno algunos allá allí ambas ambos ante antes aquel
        aquella aquellas aquellos aquí así aun aún aunque bajo cada casi como cómo con contra cual cuál cuales
        cuáles cualquier cuando cuándo cuanto cuánto cuya cuyo de debe deben del demás dentro desde después dice
        dijo donde dónde durante e el él ella ellas ello ellos en entonces entre era eran eres es esa esas ese eso
        esos esta está estaba estaban estamos están estar estará estas este esté esto estos estoy estuvo fue fueron
        ha haber había habían habrá habría hace hacer hacia han has hasta hay haya he hemos hizo hubo incluso la las
        le les lo los luego más me mediante menos mi mí mientras mis misma mismas mismo mismos mucha muchas mucho
        muchos muy nada nadie ni ningún ninguna no nos nosotros nuestra nuestras nuestro nuestros o os otra otras
        otro otros para pero pese poco podrá podría por porque pudo puede pueden pues que qué quien quién quienes
        quiénes se sea sean según ser será serán sería si sí sido siendo sin sino sobre solo sólo somos son soy sr
        sra su sus tal también tampoco tan tanto te tener tenía ti tiene tienen toda todas todavía todo todos tras
        través tu tú tus tuvo u un una unas uno unos usted ustedes va van varias varios vos y ya yo
    """,
    negations="no nunca jamás ningún ninguna sin",
    fact_words="""
        dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince veinte treinta cuarenta
        cincuenta decenas cien cientos mil miles millón millones lunes martes miércoles jueves viernes sábado
        domingo sube subió baja bajó cae cayó alza ganancia pérdida gana ganó pierde perdió victoria derrota aprueba
        aprobó rechaza rechazó confirma confirmó niega negó culpable condenado condenada absuelto absuelta detenido
        detenida liberado liberada muerto muerta muertos muere murió fallecido fallecidos herido herida heridos
        desaparecido desaparecida hallado hallada renuncia renunció dimite cancelado suspendido
    """,
    abbreviations=r"""
        Sr|Sra|Srta|Sres|Dr|Dra|Lic|Ing|Arq|Prof|Gral|Cnel|Tte|Pte|Gob|Mons|Av|Avda|Sta|Sto|St|Mr|Dña|EE|núm|pág
        art|aprox|vs|p\. ?ej
    """,
    last_words="etc|UU|mar|auto|no|PRO",
    starters="""
        El|La|Los|Las|Lo|Una?|Est[aeo]s?|Es[aeo]|Sus?|Se|En|Por|Para|Con|Sin|Según|Tras|Desde|Pero|Además|También|Es|Fue
        Hay|Qué|Cómo|Cuál(?:es)?
    """,
    false_breaks=((r"\.", "- "),),  # "Madrid (EFE).- El ferri"
    link_labels="Leer más|Seguir leyendo",
    connectives="Pero|(?:Sin embargo|No obstante|Además|Mientras tanto|Asimismo),",
    places="""
        barcelona|buenos aires|bogotá|caracas|santiago|montevideo|quito|la habana|ciudad de méxico|nueva york|bruselas
    """,
    byline_words="Por",
    own_words="Yo|Nosotros",
    rubrics="v[ií]deos?|(?:en )?fotos|en imágenes|exclusiv[ao]|última hora|urgente",
    live_labels="en vivo|(?:en )?directo|minuto a minuto",
    kept_labels="falso|bulo|rumor|según|policía|estudio|encuesta|opinión|columna|análisis|patrocinado",
    never_last="""
        el|la|los|las|una?|unos|unas|del?|al?|y|e|o|en|con|por|para|sin|sobre|entre|que|sus?|se|como|pero
    """,
    verbs=rf"""
        [{LOWER}](?:ó|rán?|[aei]ron|rían?|aban?|ían|ijo|ujo|uvo|uso){WORD_END}
        (?:^| )(?:es|son|est[áé]n?|eran?|han?|hay|había|hubo|fue|van?|dan?|dio|vio|ve|hizo|pudo|quiso|vino){WORD_END}
        (?:^| )(?:se|no|les?) |[{LOWER}]{{2}}[ae]n(?:$|[ .,])|[{LOWER}]{{2}}[ae] (?:[^dy(]|d[^e]|de[^ l]|del[^ ]|y[^ ])
    """,
    noun_phrases=rf"""
        (?:(?:^| )(?:{_BEFORE_A_NOUN}))+ [{LOWER}]+
        (?:^| )(?:que|porque|aunque|ante|desde|hasta|hacia|contra|durante|donde|ahora|este|esta|ese|esa)\b
    """,
    questions=f"""
        (?:(?:De|A|En|Por|Hasta) )?(?:[Qq]u(?:é|ién|iénes)|[Cc](?:ómo|uál|uáles|uándo|uánt[oa]s?)|[Dd]ónde){WORD_END}
    """,
    notice_openings=f"""
        (?:leer|lee|leé|lea|ver) (?:más|también)|seguir leyendo|te puede interesar|más información
        (?:foto|fuente|video)s?:
        (?:conoc[eé]|conozca|descubr[eaí]|mirá|seguí|revis[eá]|ent[eé]rate|averigüe|consultá|suscr[ií]b[ei]te){WORD_END}
        (?:sigue|siga|mira|revisa|consulta) (?:en vivo|aquí|acá|el minuto|todas?|todos?|l[ao]s?|cómo|el)[ ]
        (?:todos los|todas las|los|las|más) (?:detalles|claves|novedades|variaciones)(?:[.,]|$| (?:en|de|del|y|sobre) )
        (?:aquí|acá) (?:te|l[oa]s?|el|puedes) |detalles (?:de|sobre) |te (?:contamos|explicamos|mostramos|decimos)
        (?:esto es |todo )lo que (?:se sabe|hay que)
        est[oa]s son l[oa]s|este (?:es|fue) el
    """,
    notices=r"""
        [Tt]odos los derechos reservados|minuto a minuto
        (?:nuestr[oa]|este|esta) (?:newsletter|boletín|p[oó]dcast|nota)|[Hh]a(?:z|cé|ga) clic|en la nota\.?$|aquí mismo
    """,
    footers="(?:se publicó|aparece|apareció) primero en",
    footer_openings="La entrada|El artículo",
    photo_credits=r"\((?:Foto|Imagen|Crédito)\b|^Foto:|EFE/",
    leaning_words="""
        él|ella|ellos|ellas|ello|esto|eso|sus?|amb[oa]s|dich[oa]s?|otr[oa]s|pero|y|e|o|sino|también|tampoco
        sin embargo|no obstante|asimismo|incluso|luego,|después,|entonces|allí|ahí|mientras tanto|en tanto,|a su vez
        por (?:eso|ello|ejemplo|su parte|otro lado|otra parte|lo tanto)|en (?:cambio|ese|esa|este sentido|paralelo)
        de (?:hecho|esta manera|este modo)|(?:entre|para|según|con|ante) (?:él|ell[oa]s?|es[teo]o?)|uno de ellos
        se trata|lo (?:hizo|dijo|[a-z]+ó|[a-z]+aron)|ocurrió|sucedió|tenía|estaba|fue|es|son|era|será
    """,
    pointers="además|así|est[ae]|est[oa]s|es[ae]|es[oa]s",
    harmless_pointers=r"""
        este (?:lunes|martes|miércoles|jueves|viernes|sábado|domingo|año|mes|fin de semana|verano|invierno|\d)
        esta (?:semana|mañana|tarde|noche|madrugada)|además del? |así como
    """,
    leaning_phrases=rf"""
        ^(?:{_SPEECH}|[A-Z][{LOWER}]+ó) que |, {_SPEECH}\.?$|[”"»], (?:l[eoa]s? )?[{LOWER}]+ó\.?$
        [”"»],? {_SPEECH}(?:\.?$| (?:en|a|al|ante|durante|sobre) )
    """,
    subjectless=rf"""
        ^(?:(?:No|S[oó]lo|Ya|Ahora|Aún|Todavía|Nunca|Este [a-zéá]+,?) )?(?:[Ll][eoa]s? )?(?:{_BARE_VERB}) [^{UPPER}]
    """,
    sequels=r"""
        ^Ahora\b|^(?:[^ ,]+ ){1,4}(?:también|además|tampoco) |^[^,]*, (?:sin embargo|además|en cambio|por su parte),
    """,
    first_person=f"""
        (?:^| )(?:[Yy]o|[Nn]osotr[oa]s|[Mm]e|[Mm]is?|[Ee]stoy|[Ss]oy|[Tt]engo|[Qq]uiero|[Cc]reo|[Vv]oy) [{LOWER}]
        (?:^| )(?:[Ss]omos|[Ee]stamos|[Tt]enemos|[Hh]emos|[Vv]amos|[Qq]ueremos|podemos [{LOWER}]+r){WORD_END}
    """,
    address=f"""
        (?:^| )(?:nos|[Nn]uestr[oa]s?|[Tt]e|[Tt]us?|usted(?:es)?|vos|podés|tenés|debés|puedes|debes){WORD_END}
    """,
    attributions=f"{_SPEECH}|[Ss]egún",
    days=DayPhrases(
        months=_MONTHS,
        weekdays="lunes martes miércoles jueves viernes sábado domingo",
        near_days={
            -2: "anteayer|antes de ayer|anteanoche",
            -1: "ayer|anoche",
            0: "hoy|esta mañana|esta tarde|esta noche|esta madrugada",
            1: "mañana",
            2: "pasado mañana",
        },
        clues=("nes", "artes", "coles", "ueves", "bado", "omingo", "yer", "noche", "oy", "añana", "tarde", "madrugada"),
        date_clue=r"[0-9](?:[º°]? de [efmajsond]|-\d\d-)",
        dates=(rf"{DAY}[º°]? de (?P<month>{{month}})\b(?: del? {YEAR})?", ISO_DATE),
        shifts={
            "last week": "@ de la semana pasada",
            "next week": "@ de la (?:semana (?:próxima|que viene)|próxima semana)",
            "last": "pasado @|@ (?:pasado|último)",
            "next": "próximo @|@ (?:próximo|que viene)",
            "last year": "@ del año pasado",
            "this year": "@ de este año",
            "next year": "@ del (?:año (?:próximo|que viene)|próximo año)",
            "label": r"(?<!partir )\bdel @",
        },
        not_a_day=any_of(r"""
            \b(?:cada|los|un|primer|segundo|(?:desde|hasta)(?: el| este)?|(?:antes|después) del|nacid[oa] el) @
            @ (?:a (?:viernes|sábado|domingo)|santo|negro|siguiente|anterior|de (?:ese|aquel) año)\b|\bde \w+ a @
            (?:avenida|calle|plaza|Santo) @|(?-i:(?<=\w )(?<![Ee]l )(?<!ste )@ [A-Z])
        """),
        idioms=any_of("""
            (?:la|una|cada|esa|media|del|misma) mañana|hoy (?:en día|por hoy)|(?:es|son|aún|todavía|día de) hoy
            (?-i:(?<=[a-z] )(?:Hoy|Mañana|Domingo))
        """),
        past=r"\w+(?:ó|aron|ieron)|fue|fueron|dijo|hizo|tuvo|hubo|estuvo|han? \w+[ai]do|había",
        future=r"\w+(?:[aei]rá|drá|brá)n?|van? a|previst[oa]s?|a partir del?|para(?= el | este )",
    ),
    tolls=TollPhrases(
        numbers="un|una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis"
        " diecisiete dieciocho diecinueve veinte",
        not_counts=any_of(rf"""
            # (?:(?:minuto|hora|día|semana|año|kilómetro|metro|[a-z]+ena|centenar)s?|mes(?:es)?|veces|mil|millones
            por ciento)\b
            # de (?:{_MONTHS.replace(" ", "|")})|\b(?:en|desde) (?:19|20)\d\d\b
        """),
        dead=(
            rf"(?:número|cifra|balance|saldo) de (?:muertos|fallecidos|víctimas mortales)[^.;]{{0,70}}? a {_ABOUT}#",
            "a # (?:el número de|la cifra de|los) (?:muertos|fallecidos)",
            rf"{_PEOPLE}{_WERE}{_DEAD}{WORD_END}",
            f"(?:murieron|mueren|fallecieron|muerte de|cobró la vida de) {_ABOUT}#",
            f"(?:mató|mataron|matan?|matando) (?:al menos )?a {_ABOUT}#",
        ),
        injured=(f"{_PEOPLE}{_WERE}(?:herid|lesionad)[oa]s?", f"(?:hirió|hirieron) a {_ABOUT}#"),
    ),
    floors="más de #",
    pending=r"""
        (?:^| )(?:van? a|se espera|prevé|previst[oa]s?|[a-zé]+[aeid]rán?|habrá)[ ,.]
    """,
    ongoing=r"en curso\b|continúan?\b",
    ended=r"terminó|finalizó|concluyó|levant(?:ó|aron)|suspendi(?:ó|eron)|reabri(?:ó|eron)|puso fin",
    calamities=(
        "terremoto|sismo|seísmo|temblor",
        "accidente|choque|colisi[oó]n|descarril|vuelco",
        "incendio|fuego|llamas|explosi[oó]n",
        "inundaci|temporal|tormenta|ciclón|huracán|tifón|tornado|deslizamiento|alud|avalancha",
        "naufrag|hundimiento",
        "tiroteo|disparo|ataque|atentado|bombarde|enfrentamiento|explosi[oó]n",
        "brote|epidemia|virus|cólera",
    ),
)
