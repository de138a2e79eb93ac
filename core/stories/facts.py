"""Words that change what a report says, so that a version with a new one is no copy. Digits count too."""

_NEGATIONS = "no not never t cannot without pas jamais aucun aucune sans non 不 未 没 没有 无 并未 尚未"
_NUMBERS = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty dozen dozens hundred hundreds thousand thousands million billion mln
    deux trois quatre cinq sept huit neuf dix onze douze treize quatorze quinze seize vingt trente quarante cinquante
    dizaines cent centaines mille milliers millions milliard milliards"""
_DAYS = """monday tuesday wednesday thursday friday saturday sunday lundi mardi mercredi jeudi vendredi samedi dimanche
    周一 周二 周三 周四 周五 周六 周日"""
_OUTCOMES = """rose rises fell falls higher lower raised raises cut cuts gained gains profit loss won wins lost loses
    approved approves rejected rejects confirmed confirms denied denies guilty convicted acquitted arrested released
    dead died dies killed injured wounded alive missing found resigned resigns cancelled canceled
    hausse baisse bénéfice perte victoire défaite adopté adoptée rejeté rejetée confirme dément coupable condamné
    condamnée acquitté relaxé arrêté interpellé libéré mort morte morts décédé tué tués blessé blessés disparu retrouvé
    annulé 上涨 下跌 增长 下降 上升 盈利 亏损 获胜 通过 否决 证实 否认 被捕 获释 死亡 遇难 受伤 失踪 获救 辞职 取消"""

NEGATIONS = frozenset(_NEGATIONS.split())
FACT_WORDS = frozenset(f"{_NUMBERS} {_DAYS} {_OUTCOMES}".split())
CHINESE_NUMBER = "^[二两三四五六七八九十百千万亿]"
