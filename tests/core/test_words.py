from newsbeam.core.text.words import analyse


def forms(words):
    return words.forms.take(words.form).to_pylist()


def test_punctuation_of_any_script_parts_words_and_texts_keep_their_tokens():
    words = analyse(["L’île, c'est «fini»—oui", "", "…", "3 bacs"], "fr")
    assert forms(words) == ["L", "île", "c", "est", "fini", "oui", "3", "bacs"]
    assert words.offsets.tolist() == [0, 6, 6, 6, 8]


def test_a_stem_has_one_hash_whatever_the_form_and_the_batch():
    first, second = analyse(["Ferries"], "en"), analyse(["another ferry"], "en")
    assert first.stem_hash[first.stem[0]] == second.stem_hash[second.stem[1]]


def test_news_words_and_acronyms_are_not_stop_words():
    words = analyse(["the state told us US world"], "en")
    assert words.is_stop[words.form].tolist() == [True, False, False, True, False, False]


def test_chinese_is_segmented():
    assert forms(analyse(["渡轮今天恢复运行。"], "zh")) == ["渡轮", "今天", "恢复", "运行"]
