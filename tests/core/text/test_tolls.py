import pytest

from newsbeam.core.text.tolls import read_tolls


@pytest.mark.parametrize(
    ("language", "text", "dead", "injured"),
    [
        ("en", "The blast killed 12 miners and injured 3 young men.", 12, 3),
        ("en", "Killed 12 miners", 12, 0),
        ("en", "The death toll rose to fifteen.", 15, 0),
        ("en", "Two gunmen killed a guard.", 0, 0),
        ("en", "Roe was killed 3 days ago.", 0, 0),
        ("en", "Roe was injured two weeks later.", 0, 0),
        ("en", "Roe was killed 12 March in Oster.", 0, 0),
        ("en", "The driver killed 12-year-old Ida Roe.", 0, 0),
        ("en", "The fire killed tenants.", 0, 0),
        ("en", "The flu killed 2 million hens and 40% of the ducks.", 0, 0),
        ("en", "No one was killed.", 0, 0),
        ("en", "The inquiry into the 2019 deaths has ended.", 0, 0),
        ("fr", "L'explosion a fait 1.200 morts et trois blessés.", 1200, 3),
        ("fr", "Une personne a perdu la vie.", 1, 0),
        ("fr", "Il a été tué trois jours plus tard.", 0, 0),
        ("fr", "Deux hommes ont tué le gardien.", 0, 0),
        ("de", "Bei dem Brand kamen zwölf Bergleute ums Leben, 30 Menschen wurden verletzt.", 12, 30),
        ("de", "Die Zahl der Toten stieg auf 1.200.", 1200, 0),
        ("de", "Ein Toter und drei Verletzte im Hafen", 1, 3),
        ("de", "Roth wurde vor drei Tagen getötet.", 0, 0),
        ("de", "Die Brüder starben 3 Tage später.", 0, 0),
        ("es", "El naufragio dejó al menos 12 muertos y tres heridos.", 12, 3),
        ("es", "La explosión mató a doce mineros.", 12, 0),
        ("es", "Los hermanos murieron 3 días después.", 0, 0),
        ("zh", "事故造成十二人死亡、3人受伤。", 12, 3),
        ("zh", "事故致两死5伤。", 2, 5),
        ("zh", "死亡人数同比下降13.8%。", 0, 0),
        ("it", "Il naufragio ha causato 12 morti.", 0, 0),
    ],
)
def test_a_toll_counts_people_and_not_days_ages_or_killers(language, text, dead, injured):
    assert read_tolls([text], language)[:, 0].tolist() == [dead, injured]
