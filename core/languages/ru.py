"""Russian: only what sentence breaks need."""

from .language import Language

LANGUAGE = Language(
    abbreviations="им|ул|просп|пер|пл|наб|пос|проф|акад|ген|тов|св|зам|нач|ст|оз|д|с|р|о|т|к|е",
    # After a year, "г." is "year"; before a name, it is "town".
    sure_breaks=((r"\d{4} гг?\. ", "[А-Я][а-я]* [а-я]"),),
)
