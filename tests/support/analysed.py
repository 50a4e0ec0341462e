"""Documents with hand-written analyses, so that tests of logic hold whatever the weights say."""

from rolecast_core.document import CARRIED, Claim, Document, Holder, Mention, Record, Sentence
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_core.tree import Tree
from rolecast_jobs.job import JobRequest
from support.built import finish, words


def analysed(description, frames, claims=None, names=None, noise=(), feats=None, **fields):
    """One sentence. Words go by their forms.

    `frames`: {"accuse": ("accuse.01", {"ARG0": "Paul"})}, where an argument is its head's subtree.
    `claims`: {"accuse": {"status": "wanted"}}, asserted unless it says. `holder` is a name, or a Holder.
    `names`: {"Il": "Paul Vasseur"}. An entity of None stands for the author.
    """
    parsed = tuple(
        word.model_copy(
            update={"norm": word.form * (word.form not in noise), "feats": (feats or {}).get(word.form, "_")}
        )
        for word in words(description)
    )
    text, tree = " ".join(word.form for word in parsed), Tree(parsed)
    at = {word.form: word.id - 1 for word in parsed}

    def role(name, head, predicate):
        phrase = tree.subtree(at[head])
        phrase = {at[head]} if at[predicate] in phrase else phrase
        return RoleSpan(role=name, start=min(phrase), end=max(phrase) + 1, head=at[head])

    def claim(form, holder=None, **values):
        holder = Holder(entity=holder) if isinstance(holder, str) else holder
        return Claim(word=at[form] + 1, holder=holder, **{"status": "asserted"} | values)

    def mention(form, entity):
        word = parsed[at[form]]
        kind = {"PROPN": "name", "PRON": "pronoun"}.get(word.upos, "description")
        return Mention(
            start=word.start,
            end=word.end,
            text=form,
            kind=kind,
            type="PER",
            entity=entity,
            is_author=not entity,
        )

    spans = (
        SpanFrame(
            evoker=Evoker(predicate=at[form], roleset=roleset),
            arguments=[role(*each, form) for each in roles.items()],
        )
        for form, (roleset, roles) in frames.items()
    )
    sentence = Sentence(
        start=0,
        end=len(text),
        words=parsed,
        frames=[locate(frame, parsed, text) for frame in spans],
        claims=[claim(form, **values) for form, values in (claims or {}).items()],
    )
    mentions = [mention(*each) for each in (names or {}).items()]
    defaults = {
        "id": "1",
        "lang": "fr",
        "method": "direct",
        "author": "auteur",
        "models": {"parser": "by hand"},
    }
    return Document(text=text, sentences=[sentence], mentions=mentions, **defaults | fields)


def accusation(actor, target, claim=None, ending=".", **fields):
    """In which each person's name is written as one word."""
    one, other = actor.replace(" ", "_"), target.replace(" ", "_")
    return analysed(
        f"{one}/PROPN/2/nsubj accuse/VERB/0/root {other}/PROPN/2/obj {ending}/PUNCT/2/punct",
        {"accuse": ("accuse.01", {"ARG0": one, "ARG1": other})},
        {"accuse": claim or {}},
        {one: actor, other: target},
        **fields,
    )


def campaign():
    """Three spellings of one actor, a copy, a denial, and a text that holds markup."""
    return [
        accusation("Claire Morel", "Paul Vasseur", id="a", date="2022-01-05", meta={"parti": "Verts"}),
        accusation("Claire Morel", "Paul Vasseur", id="b", date="2022-01-05", meta={"parti": "Verts"}),
        accusation("Morel", "PaulVasseur", id="c", date="2022-03-20T10:00:00", meta={"parti": "Bleus"}),
        accusation("Claire Morel", "Vasseur", {"polarity": "negative"}, id="d", date="2022-03-21"),
        accusation("Paul Vasseur", "=Zoé", {"holder": "Claire Morel"}, "😀</script><b>", id="e"),
    ]


def job_of(store, documents):

    records = (
        Record(text=each.text, **{name: getattr(each, name) for name in CARRIED}) for each in documents
    )
    return finish(store.create(records, JobRequest(name="campagne.csv")), documents)
