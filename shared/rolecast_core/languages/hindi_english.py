"""Hindi-English. Its stage cuts and respells the words, with the lexicon of its model folder."""

from dataclasses import replace

from rolecast_core.languages.english import ENGLISH
from rolecast_core.word_sets import lemma_table, word_set

_MODALS = {"sakna": "can", "chahiye": "should", "padna": "must", "shayad": "maybe", "zaroor": "certainly"}
# Hindi's negations come from the roles: in a tweet, the tree often hangs one from the wrong verb.
_CUES = replace(
    ENGLISH.cues,
    modals={**ENGLISH.cues.modals, **_MODALS},
    modal_lemmas=lemma_table(
        sakna="sakta sakti sakte saka saki sake sakega sakegi sakenge skta skti skte सकता सकती सकते",
        chahiye="chahie chaiye चाहिए चाहिये",
        padna="padega padegi padenge padta padti पड़ेगा पड़ेगी",
        shayad="शायद",
        zaroor="zarur jarur jaroor ज़रूर जरूर",
    ),
    why=word_set("why kyun kyon kyu kaun क्यों कौन"),
    whether=ENGLISH.cues.whether | word_set("agar अगर"),
    me=word_set("i myself main mai maine mujhe mujhko मैं मैंने मुझे"),
    us=ENGLISH.cues.us | word_set("hum ham humne hamne hume hamein humein humko हम हमने हमें"),
    you=ENGLISH.cues.you | word_set("tum tumne aap aapne तुम आप"),
    titles=ENGLISH.cues.titles | word_set("shri shree smt"),
)

HINDI_ENGLISH = replace(ENGLISH, code="hi-en", name="Hindi-English", cues=_CUES)
