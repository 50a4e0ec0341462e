import json
import random

import numpy as np
import pytest

from rolecast.corpora.coreference import coreference_passages
from rolecast.corpora.labelled_texts import passage_of, read_offset_documents
from rolecast.training.discourse_targets import discourse_targets
from rolecast.training.variation import quotations
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument
from rolecast_models.discourse_labels import AUTHOR, FIRST_WORD, NAME_TAGS, NOBODY, STANDINGS, marks_of


def frame(start, end, **claim):
    return {
        "predicate": [start, end],
        "roleset": "say.01",
        "arguments": [],
        "claim": {"status": "asserted", "tense": "present"} | claim,
    }


def targets(document):
    passage = passage_of(document)
    words = [word for sentence in passage.sentences for word in sentence.words]
    return [word.form for word in words], discourse_targets([passage], [words])


def test_any_mention_of_the_holder_is_a_right_answer():
    document = OffsetDocument(
        id="1",
        text="Anne Roux parle. Elle nie mentir.",
        frames=[frame(10, 15), frame(22, 25), frame(26, 32, holder=[17, 21], polarity="negative")],
        entities=[{"type": "PER", "names": [[0, 9]], "pronouns": [[17, 21]]}],
    )

    forms, gold = targets(document)

    def answers(pointer, form):
        return [
            forms[at - FIRST_WORD] if at >= FIRST_WORD else at
            for at in np.flatnonzero(gold[pointer][forms.index(form)])
        ]

    assert [NAME_TAGS[each] for each in gold["names"][:3]] == ["B-PER", "I-PER", "O"]
    assert (answers("holders", "mentir"), answers("holders", "nie")) == (["Anne", "Roux", "Elle"], [AUTHOR])
    assert (answers("referents", "Elle"), answers("referents", "parle")) == (["Anne", "Roux"], [NOBODY])
    assert STANDINGS[gold["standings"][forms.index("mentir")]] == ("asserted", "present")
    assert gold["negative"][forms.index("mentir")] == 1


def test_a_made_quotation_gives_the_authors_words_to_its_speaker():
    entities = [{"type": "author", "pronouns": [[0, 2]]}, {"type": "PER", "names": [[11, 20]]}]
    document = OffsetDocument(id="1", text="Je réponds Anne Roux.", frames=[frame(3, 10)], entities=entities)

    made = list(quotations([document] * 90, random.Random(0)))

    assert len({each.text for each in made}) > 5
    for each in made:
        [own], speaker = each.frames, each.entities[-1]
        assert [each.text[slice(*at)] for at in (own.predicate, own.claim.holder, *speaker.pronouns)] == [
            "réponds",
            "Anne Roux",
            "Je",
        ]


@pytest.mark.parametrize(
    "text", ['Il dit "oui. Non" ici', "Il dit « oui. Non » ici", 'Il dit " oui. Non " ici']
)
def test_a_quotation_stays_open_across_sentences(text):
    sentences = [each.words for each in passage_of(OffsetDocument(id="1", text=text, frames=())).sentences]

    marks = zip((word.form for words in sentences for word in words), marks_of(sentences, text), strict=True)

    assert [form for form, mark in marks if mark % 2 and form.isalpha()] == ["oui", "Non"]


def test_labels_find_their_text_by_its_id(tmp_path):
    (tmp_path / "news.tsv").write_text("Un titre\tA title\nIl pleut.\tIt rains.\n", encoding="utf-8")
    lines = [json.dumps({"id": id_, "frames": []}) for id_ in ("news.tsv:2", "news.tsv:1-2", "news.tsv:3")]
    (tmp_path / "good.jsonl").write_text("\n".join(lines[:2]))
    (tmp_path / "bad.jsonl").write_text("\n".join(lines))

    assert [each.text for each in read_offset_documents(tmp_path / "good.jsonl", texts=tmp_path)] == [
        "Il pleut.",
        "Un titre\nIl pleut.",
    ]
    with pytest.raises(BadInput, match=r"line 3: the text news\.tsv:3 is not in"):
        read_offset_documents(tmp_path / "bad.jsonl", texts=tmp_path)


def test_a_chain_joins_a_pronoun_to_its_name(tmp_path):
    rows = [
        "1 Anne _ PROPN _ _ 3 nsubj _ _ (1",
        "2 Roux _ PROPN _ _ 1 flat _ _ 1)",
        "3 dort _ VERB _ _ 0 root _ _ _",
        "",
    ]
    rows += ["1 Elle _ PRON _ _ 2 nsubj _ _ (1)", "2 rêve _ VERB _ _ 0 root _ _ _"]
    (tmp_path / "chains").write_text("\n".join(rows).replace(" ", "\t"), encoding="utf-8")

    [passage] = coreference_passages(tmp_path / "chains")

    [entity], text = passage.entities, passage.sentences[0].text
    assert [text[slice(*at)] for at in (*entity.names, *entity.pronouns)] == ["Anne Roux", "Elle"]
