"""French."""

from ..text.patterns import LOWER, WORD_END, any_of
from .language import DAY, ISO_DATE, YEAR, DayPhrases, Language, TollPhrases

_ABOUT = "(?:(?:au moins|plus de|près de|environ|quelque) )?"
_MONTH = "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"
_PEOPLE = f"(?:^| |['’])# (?:(?:[{LOWER}]+s|personne|homme|femme|enfant) ){{0,2}}"
_HAVE_DIED = "(?:ont|a) (?:péri|perdu la vie|trouvé la mort)"
# "Ont tué" would make them the killers.
_WERE = "(?:(?:ont été|a été|sont|est) )?(?:grièvement |légèrement )?"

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
    abbreviations="M|MM|Mme|Mlle|Mgr|Me|Pr|Dr|Mr|St|Ste|vs|cf|av|apr|env",
    last_words="etc|art|vol",
    starters="""
        Le|La|Les|L|Il|Elle|Ils|Elles|Un|Une|Ce|Cette|Ces|En|Mais|Sur|Dans|Selon|Pour|Après|Depuis
    """,
    link_labels="Lire la suite",
    connectives="Mais|(?:Cependant|Toutefois|Néanmoins|Pourtant|En outre|En revanche|Par ailleurs),",
    places="""
        londres|bruxelles|genève|moscou|pékin|beyrouth|le caire|alger|dakar|montréal|lyon|marseille
    """,
    byline_words="Par",
    own_words="Je|J|Nous",
    rubrics=r"""
        vid[eé]os?|en (?:images|vid[eé]o|cartes?)|infographies?|reportage|r[eé]cit|d[eé]cryptage|exclusif|entretien
        (?-i:CARTES?|ENQU[EÊ]TE|PORTRAIT|ANALYSE|INTERVIEW|T[EÉ]MOIGNAGES?|EXTRAIT|INFO(?: [A-Z\d]+){1,3})
    """,
    live_labels="(?:en )?direct",
    kept_labels="""
        faux|intox|infox|rumeur|non|selon|v[eé]rification|tribune|[eé]dito|chronique|humeur|critique|contre-point
        sondage|partenaire|publicité
    """,
    never_last="""
        le|la|les|une?|des?|du|et|ou|à|aux?|en|dans|pour|par|sur|avec|que|qui|dont|ses|sa|cette|[ldn]'|qu'
    """,
    run_ins="Il|Elle|Ils|Une?|Les?|La|Des|Sur|Dans|Car|Selon|Mais|Ce|Cette|Ces|Au|En|Pour|Après",
    questions="(?:Comment|Pourquoi) [^,:;]*$",
    notice_openings=r"""
        (?:[àa] )?(?:lire|voir|écouter|relire|revoir) (?:aussi|également|la suite|l'article|plus|notre|sur)
        en savoir plus
        (?:suivez|retrouvez|découvrez|abonnez|inscrivez|cliquez|écoutez|regardez|recevez|téléchargez|revivez|lisez
        testez|posez|consultez|racontez|partagez)\b
        continuer (?:la lecture|à lire)|publicité\W*$|crédits? (?:photo|image)|photo ?(?::|d'illustration)
        (?:publié|mis à jour|modifié) le \d
        cet article (?:est|a été|vous)|article (?:réservé|original)|articles? (?:en rapport|liés?)|propos recueillis
        on (?:vous (?:explique|dit|résume|raconte)|fait le point)
        voici (?:ce|les|comment|pourquoi|nos?|tout)|ce qu'il faut (?:savoir|retenir)|ce que l'on sait|en voici
        (?:chaque|tous les|toutes les|du lundi au) [a-z-]+(?: (?:à|de|dès|sur|au) [^,]+)?, .* (?:revient|reçoit|propose
        livre)|(?:participe|tente ta|gagne tes|appelez|donnez|venez|rendez-vous (?:sur|dans|chaque))\b|et aussi ?:
        (?:retour sur|l'occasion (?:de|d'[a-zé]+|pour)|au (?:sommaire|programme)|tour d'horizon|le tour complet
        pour en parler)\b
        (?:explications|récit|portrait|entretien|rencontre|décryptage|reportage|analyse|le point) (?:avec|sur|d[eu'’]
        en |au )|[àa] voir (?:au|sur|à)
        (?:toutes les|nos) (?:infos|informations|explications)|pour (?:aller plus loin|afficher ce)
    """,
    notices=r"""
        [Tt]ous droits réservés
        notre (?:newsletter|direct|live|application|podcast|journaliste|envoyée? spéciale?)|Lire la suite
        réservée? aux abonnés
        vous (?:explique|résume|raconte|dit tout|propose|dévoile)|fait le point(?:\.| sur)
        , (?:retrouvez|découvrez|suivez) |à voir ou écouter
        (?:[Ll]es|aux|des) auditeurs|\bses (?:chroniqueurs|invités) |(?:^Une|[Cc]ette|[Nn]otre) (?:émission|chronique)\b
        \bla rédaction d[^ ]+(?: [^ ]+)?,? (?:propose|vous)|de \d\d? ?h(?:eures)? à \d\d? ?h(?:eures)?(?:\.$|, pour)
        (?:était|est|sera) l'invitée? d|(?:témoignent?|se confient?|racontent?)\.$
        n'hésitez pas|à suivre (?:en direct|sur|dans)|^[A-Z ]*PARTENAIRE\b|^Disponible sur
        0\d(?:[. ]\d\d){4}|^Ce soir à \d+h|^En salles? (?:le|depuis)
        ^Par [A-Z][^ ]+ [A-Z][^ ]+(?:,? (?:et|[A-Z][^ ]*))*$
    """,
    footers="est apparu en premier sur",
    footer_openings="(?:L'|Cet )article",
    leaning_words="""
        elles?|ils|eux|lui|[a-z'’]+ d'entre (?:eux|elles)|mais|et|or|ou|donc|car|puis|ensuite|enfin|cependant|toutefois
        néanmoins|pourtant|ainsi|aussi
        ces
        en (?:outre|revanche|effet|fait|conséquence|parallèle|cause|réponse|réaction|attendant)
        par (?:ailleurs|exemple|conséquent|contre|la suite)
        cel(?:ui|les?)|ceux|cela|ça|ceci|ce dernier|cette dernière|ce qui|de (?:plus|même),|de (?:son|leur) côté
        d'ailleurs|d'autres|d'autant|du coup|sa|son|ses|leurs?
        (?:selon|pour|d'après|parmi|avec|chez) (?:lui|elles?|eux|ces?|cette)|pour (?:autant|sa part|cela)
        depuis(?:,| lors)|dès lors|autre|tous deux|les deux|résultat|même|sauf que|alors,|dans le même temps|ici,|là,
        de quoi|autant d(?:e|'[a-zé]+)|finalement,|si l[ea] premi(?:er|ère) (?:a|est|fait)
    """,
    # "Une décision qui fâche" and "Une première depuis 1998" have no verb, and comment on the sentence before.
    pointers=f"""
        il|ce|cet|cette|c'[a-zé]+|une? [{LOWER}]+(?: [{LOWER}'’]+){{0,2}},? (?:qui|que|dont)
        des [{LOWER}]+ qui|(?:une?|des) [{LOWER}]+ (?:pourtant|jugée?s?)
        (?:[àa]|dans|face à|après|grâce à) ce(?:t|tte|s)?
        une? (?:première|contexte|décision|situation|annonce|mesure|chiffre|choix|phénomène|geste|manière|façon|occasion
        record|résultat|succès|victoire|moment|rendez-vous|hausse|baisse|initiative|épisode|constat|coup dur)
    """,
    harmless_pointers="""
        il (?:y |faut|faudra|fera|pleut|existe)|ces? (?:[a-z]+di|dimanche|matin|soir|week-end|mois|\\d)
        cet(?:te)? (?:année|semaine|nuit|été|hiver|automne|après-midi)
        (?:[àa]|dans) ce (?:jour|stade|qu|[a-z]+di|dimanche)
        une? .* (?:qui|que|dont) [^ ]+ [^ ]+ .*[^i] (?:a|ont) été [a-zé]
        une? (?:[^ q][^ ]* ){1,8}(?:a|est|va|sera) [a-zé]
        """,
    leaning_phrases=r"""
        -(?:t-)?(?:il|elle)s? (?:[a-z]+é|dit|écrit)[ ,.]|, [a-zé]+-(?:t-)?(?:il|elle)s?[.,]
        ^(?:[^ ]+(?: [a-zà-ÿ0-9]\S*)*|(?:[^ ]+(?:ée?s?|ant)|Tout en) [^,]*), (?:(?:elles?|ils)\s|il [^fnsy])
    """,
    sequels="^(?:[^ ,]+ ){1,5}(?:également|aussi|toutefois|cependant|néanmoins|pourtant|quant à|par ailleurs)[ ,]"
    "|^[^,:]* (?:cet (?:[b-df-z]|a[^p])|cette (?:[b-df-mo-rt-z]|a[^n]|e))",
    first_person=f"(?:^| )(?:[Jj]'|(?:[Jj]e|mon|mes) )|^(?:Mon|Mes|Nous) | nous [{LOWER}]+ons{WORD_END}",
    address=f"(?:^| )(?:nous|[Vv]ous|[NnVv]otre|[NnVv]os|[Tt]es|[Tt]u){WORD_END}",
    attributions=r"""
        \b(?:[Ss]elon|dit|déclar|affirm|expliqu|indiqu|assur|estim|confi|racont|ajout|écrit|précis|soulign)
    """,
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
            née? le) @|jusqu'(?:à |au )?@
            @ (?:au \w+di|au dimanche|de Pâques|de Pentecôte|saint|noir|gras|suivant|précédent|encore|âgée?)\b
            \w+di au @|encore @|@ de (?:la même|cette) année-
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
        numbers="un|une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept"
        " dix-huit dix-neuf vingt",
        not_counts=any_of(rf"""
            # (?:(?:minute|heure|jour|nuit|semaine|an|année|kilomètre|mètre)s?|mois|fois|km|[a-z]+di|dimanche
            {_MONTH})\b
            # (?:cents?|mille|milliers?|millions?|[a-z]+aines?|%)|\b(?:en|depuis) (?:19|20)\d\d\b|\bune mort\b
        """),
        dead=(
            rf"{_PEOPLE}(?:{_WERE}(?:morte?s?|tuée?s?|décès|décédée?s?)|{_HAVE_DIED}){WORD_END}",
            f"(?:tué|tuant|tue|tuent|mort de|la vie à) {_ABOUT}#",
        ),
        injured=(f"{_PEOPLE}{_WERE}blessée?s?", f"(?:a blessé|ont blessé|blessant|blesse) {_ABOUT}#"),
    ),
    floors="plus de #",
    pending=r"""
        (?:^| )(?:va|vont|doit|doivent|devrai(?:en)?t|s'apprêten?t?|attendue?s?|prévue?s?
        (?:[a-zé]{3,}[eid]|se|au|fe)r(?:a|ont))[ ,.]
    """,
    ongoing=r"en cours\b|se poursui(?:t|vent)\b",
    ended=r"\b(?:pris|prend|met|mis) fin|terminée?|achevée?|\blevée?s? |suspendue?|rouvert",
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
