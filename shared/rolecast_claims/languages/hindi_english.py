"""Stance cues of romanised Hindi, beside the English ones. The rest of the language is in its own stage."""

from dataclasses import replace

from rolecast_claims.clause import Clause
from rolecast_claims.languages.english import CUES as ENGLISH
from rolecast_core.word_sets import word_set

_NOT = word_set("nahi nahin nahee nhi nai nahii mat नहीं नही मत")
_NOT_BEFORE_A_VERB = word_set("na naa bina न ना बिना")
"""After the verb, "na" asks for agreement: "chalo na"."""

_MODALS = {
    ("sakna", "can"): "sakta sakti sakte saka saki sake sakega sakegi sakenge skta skti skte सकता सकती सकते",
    ("chahiye", "should"): "chahiye chahie chaiye चाहिए चाहिये",
    ("padna", "must"): "padega padegi padenge padta padti पड़ेगा पड़ेगी",
    ("shayad", "maybe"): "shayad शायद",
    ("zaroor", "certainly"): "zaroor zarur jarur jaroor ज़रूर जरूर",
}


def _is_negated(clause: Clause) -> bool:
    reading = clause.reading
    before = {at for verb in clause.verbs for at in clause.leading(verb)}
    after = {at for verb in clause.verbs for at in clause.trailing(verb)}
    labelled = {each.head.word - 1 for each in clause.arguments if each.role == "ARGM-NEG"}
    return (
        any(at < clause.verb or reading.spelling(at) not in _NOT_BEFORE_A_VERB for at in labelled)
        or any(reading.spelling(at) in _NOT for at in before | after)
        or any(reading.spelling(at) in _NOT_BEFORE_A_VERB for at in before)
        or (reading.words[clause.verb].lang == "en" and ENGLISH.is_negated(clause))
    )


CUES = replace(
    ENGLISH,
    is_negated=_is_negated,
    group_words=ENGLISH.group_words - {"to"} | _NOT | _NOT_BEFORE_A_VERB,
    # A Hindi modal follows its verb, where the rules look for an adverb.
    modal_adverbs={
        **ENGLISH.modal_adverbs,
        **{form: cue for cue, forms in _MODALS.items() for form in forms.split()},
    },
    complementisers=ENGLISH.complementisers | word_set("कि"),
    contrast=ENGLISH.contrast | word_set("balki बल्कि"),
    whether=ENGLISH.whether | word_set("agar अगर"),
    question_openers=(*ENGLISH.question_openers, "kyun", "kyon", "kyu", "kaun", "क्यों", "कौन"),
    first_person=ENGLISH.first_person - {"me"}
    | word_set("main mai maine mujhe mujhko hum ham humne hamne hume hamein humein humko मैं मैंने मुझे हम हमने हमें"),
    titles=ENGLISH.titles | word_set("shri shree smt"),
    speech_verbs=ENGLISH.speech_verbs | word_set("kehna kahna bolna batana likhna puchna poochna"),
)
