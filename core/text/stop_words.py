"""Words that say nothing of a story."""

from functools import cache

# The published lists for these two languages hold news words (state, world, million, état), so these are
# function words only. Contractions are split at the apostrophe, hence the fragments.
_FUNCTION_WORDS = {
    "en": """a about above after again against all also although am among an and another any are aren around as at
    be because been before being below between both but by can cannot could couldn d did didn do does doesn doing don
    down during each either else even ever every few for from further had hadn has hasn have haven having he her here
    hers herself him himself his how however i if in into is isn it its itself just ll m many me might more most mr
    mrs ms much must my myself neither no nor not now of off on once only onto or other others our ours out over own
    per re s said same say says shall she should shouldn since so some still such t than that the their theirs them
    themselves then there these they this those though through to too toward towards under until up upon us ve very via
    was wasn we were weren what when where whether which while who whom whose why will with within without would
    wouldn yet you your yours""",
    "fr": """a à afin ai aient ainsi ait alors après as au aucun aucune auprès aura auraient aurait auront aussi autre
    autres aux avaient avait avant avec avez avoir avons ayant c ça car ce ceci cela celle celles celui cependant ces
    cet cette ceux chaque chez ci comme comment d dans de déjà depuis des dès donc dont du durant elle elles en encore
    entre es est et étaient était étant été êtes être eu eux fait faire fut ici il ils j je jusqu jusque l la là
    laquelle le lequel les lesquels leur leurs lors lorsqu lorsque lui m ma mais me même mêmes mes mme moi moins mon
    n ne ni non nos notre nous on ont ou où par parce parmi pas pendant peu peut plus pour pourquoi puis qu quand que
    quel quelle quelles quelques quels qui quoi s sa sans se selon sera seraient serait seront ses si soit sommes son
    sont sous suis sur t ta tandis te tes toi ton tous tout toute toutes très tu un une vers via voici voilà vos
    votre vous y""",
}


@cache
def stop_words(language: str) -> frozenset[str]:
    """In lower case; empty for a language that has no list."""
    if language in _FUNCTION_WORDS:
        return frozenset(_FUNCTION_WORDS[language].split())
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))
