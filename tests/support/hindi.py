"""Reads Hindi-English explanations, and makes ready-split input and data files."""

import json

from rolecast_core.document import GivenWord

# Form, Paninian tag, head, relation and role, then the UD tag and relation.
TRANSITIVE = [
    ("usne", "PRP", 3, "k1", "ARG0", "PRON", "nsubj"),
    ("khana", "NN", 3, "k2", "ARG1", "NOUN", "obj"),
    ("khaya", "VM", 0, "root", "_", "VERB", "root"),
    ("hai", "VAUX", 3, "lwg__vaux", "_", "AUX", "aux"),
]
INTRANSITIVE = [
    ("usne", "PRP", 3, "k1", "ARG1", "PRON", "nsubj"),
    ("kal", "NN", 3, "k7t", "ARGM_TMP", "NOUN", "nmod"),
    ("khaya", "VM", 0, "root", "_", "VERB", "root"),
]


def write_tweets(tmp_path):
    """Forty tweets, in which only its siblings tell a subject's role."""
    folder = tmp_path / "tweets"
    folder.mkdir()
    lines, ud = ["FORMAT:", ""], {}
    for id_, rows in enumerate([TRANSITIVE, INTRANSITIVE] * 20):
        lines += ["", f"Tweet ID: {id_}"]
        lines += [
            f"{at}\ttoken\t_\t_\t{tag}\t_\t{head}\t{relation}\thi\t{role}"
            for at, (_, tag, head, relation, role, _, _) in enumerate(rows, 1)
        ]
        forms, _, heads, _, _, tags, relations = zip(*rows, strict=True)
        blank = ["_"] * len(rows)
        ud[id_] = {"tweet": forms, "norm": blank, "lid": ["hi"] * len(rows), "pos": tags, "chunk": blank}
        ud[id_] |= {"parent": list(map(str, heads)), "drel": relations, "deleted": True}
    (folder / "dataset.conll").write_text("\n".join(lines))
    (folder / "train-annot.json").write_text(json.dumps(ud))
    return folder


def frames(explanation):
    return [
        (frame.predicate.text, {each.role: each.text for each in frame.arguments})
        for sentence in explanation.document.sentences
        for frame in sentence.frames
    ]


def words(explanation):
    return [word for sentence in explanation.document.sentences for word in sentence.words]


def given_words(text, **columns):
    starts = [0, *(at + 1 for at, letter in enumerate(text) if letter == " ")]
    return tuple(
        GivenWord(
            form=form,
            start=start,
            end=start + len(form),
            **{name: each[at] for name, each in columns.items()},
        )
        for at, (form, start) in enumerate(zip(text.split(), starts, strict=True))
    )
