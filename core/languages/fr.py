"""French."""

from ..text.patterns import LOWER, WORD_END, any_of
from .language import DAY, ISO_DATE, YEAR, DayPhrases, Language, TollPhrases

_ABOUT_FR = r"(?:(?:au moins|plus de|près de|environ|quelque) )?"

LANGUAGE = Language(
    stop_words="""
        a à afin ai aient ainsi ait alors après as au aucun aucune auprès aura auraient aurait auront aussi autre
        autres aux avaient avait avant avec avez avoir avons ayant c ça car ce ceci cela celle celles celui
        cependant ces cet cette ceux chaque chez ci comme comment d dans de déjà depuis des dès donc dont du durant
        elle elles en encore entre es est et étaient était étant été êtes être eu eux fait faire fut ici il ils j je
        jusqu jusque l la là laquelle le lequel les lesquels leur leurs lors lorsqu lorsque lui m ma mais me même
        mêmes mes mme moi moins mon n ne ni non nos notre nous on ont ou où par parce parmi pas pendant peu peut
        plus pour pourquoi puis qu quand que quel quelle quelles quelques quels qui quoi s sa sans se selon sera
        seraient serait seront ses si soit sommes son sont sous suis sur t ta tandis te tes toi ton tous tout toute
        toutes très tu un une vers via voici voilà vos votre vous y
    """,
    negations="pas jamais aucun aucune sans non",
    fact_words="""
        deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize vingt trente quarante
        cinquante dizaines cent centaines mille milliers million millions milliard milliards lundi mardi mercredi
        jeudi vendredi samedi dimanche hausse baisse bénéfice perte victoire défaite adopté adoptée rejeté rejetée
        confirme dément coupable condamné condamnée acquitté relaxé arrêté interpellé libéré mort morte morts décédé
        tué tués blessé blessés disparu retrouvé annulé
    """,
    connectives="Mais|Et|(?:Cependant|Toutefois|Néanmoins|Pourtant|En outre|En revanche|Par ailleurs),",
    notice_openings=r"""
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
    notices=r"""
        est apparu en premier sur|[Tt]ous droits réservés
        notre (?:newsletter|direct|live|application|podcast|journaliste|envoyée? spéciale?)|Lire la suite
        réservée? aux abonnés
        vous (?:explique|résume|raconte|dit tout|propose|dévoile)|fait le point\.
        , (?:retrouvez|découvrez|suivez) |à voir ou écouter
        0\d(?:[. ]\d\d){4}|^Ce soir à \d+h|^En salles? (?:le|depuis)
        ^Par [A-Z][^ ]+ [A-Z][^ ]+(?:,? (?:et|[A-Z][^ ]*))*$
    """,
    leaning_words="""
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
    pointers=f"il|ce|cet|cette|c'[a-zé]+|une? [{LOWER}]+(?: [{LOWER}'’]+){{0,2}},? (?:qui|que|dont)",
    harmless_pointers="""
        il (?:y |faut|faudra|fera|pleut|existe)|ces? (?:[a-z]+di|dimanche|matin|soir|week-end|mois|\\d)
        cet(?:te)? (?:année|semaine|nuit|été|hiver|automne|après-midi)
        """,
    leaning_phrases=r"""
        -(?:t-)?(?:il|elle)s? (?:[a-z]+é|dit|écrit)[ ,.]|, [a-zé]+-(?:t-)?(?:il|elle)s?[.,]
        ^[^ ]+(?: [a-zà-ÿ0-9]\S*)*, (?:elles?|ils)\s
    """,
    sequels=(
        "^(?:[^ ,]+ ){1,5}(?:également|aussi|toutefois|cependant|néanmoins|pourtant|quant à|par ailleurs)[ ,]"
        "|^[^,:]* (?:cet (?:[b-df-z]|a[^p])|cette (?:[b-df-mo-rt-z]|a[^n]|e))"
    ),
    first_person=rf"(?:^| )(?:[Jj]['’]|{any_of('[Jj]e|[NnVv]ous|[NnVv]otre|[NnVv]os|mon|mes')}{WORD_END})",
    days=DayPhrases(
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
        dates=(rf"{DAY}(?:er|ᵉʳ)?\s(?P<month>{{month}})\b(?:\.?\s{YEAR})?", ISO_DATE),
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
            \b(?:chaque|un|premier|dernier|depuis(?: le| ce)?|avant(?: le)?|après(?: le)?|d'ici(?: le| au| à)?
            née? le) @
            jusqu'(?:à |au )?@
            @ (?:au \w+di|au dimanche|de Pâques|de Pentecôte|saint|noir|gras|suivant|précédent|encore|âgée?)\b
            \w+di au @
            encore @|@ de (?:la même|cette) année-
        """),
        idioms=any_of(r"""
            \b(?:le|du|au) (?:\w+di|dimanche)(?! \d)|d'aujourd'hui
            (?:monde|France|ceux|celles?|\w+s) (?:de demain|d'hier)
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
    ),
    tolls=TollPhrases(
        numbers="un deux trois quatre cinq six sept huit neuf dix onze douze",
        dead=(
            r"(?:^| )# (?:\pL+s )?(?:(?:ont|sont|été|a|est) ){0,2}(?:morte?s?|tuée?s?|décès|décédée?s?|péri)(?:\PL|$)",
            rf"\b(?:tué|tuant|tue|mort de|la vie à) {_ABOUT_FR}# ",
        ),
        injured=(r"(?:^| )# (?:\pL+s )?(?:(?:ont|sont|été|a|est) ){0,2}blessée?s?",),
    ),
    pending=r"""
        (?:^| )(?:va|vont|doit|doivent|devrai(?:en)?t|s'apprêten?t?|attendue?s?|prévue?s?|en cours|se poursui(?:t|vent)
        (?:[a-zé]{3,}[eid]|se|au|fe)r(?:a|ont))[ ,.]
    """,
    calamities=(
        "séisme|tremblement de terre",
        "accident|collision|déraill|crash|carambolage",
        r"incendi|\bfeux?\b|flammes|explosion",
        "inondation|crue|tempête|cyclone|ouragan|typhon|tornade|intempéries|glissement de terrain|avalanche",
        "naufrag|chavir|noyade",
        r"fusillade|\btirs?\b|attaque|attentat|bombard|frappe|affrontement|explosion",
        "épidémie|virus|choléra",
    ),
)
