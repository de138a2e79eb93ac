"""German."""

from .language import Language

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
    pending=r"""
        (?:^| )(?:will|wollen|erwartet|geplant|voraussichtlich|bevor|dauer[tn] (?:weiter )?an|laufenden?)[ ,.]
    """,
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
