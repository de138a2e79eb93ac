"""Spanish."""

from .language import Language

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
    pending=r"""
        (?:^| )(?:van? a|se espera|prevé|previst[oa]s?|en curso|continúan?|[a-zé]+[aeid]rán?|habrá)[ ,.]
    """,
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
