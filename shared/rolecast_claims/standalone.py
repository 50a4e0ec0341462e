"""A sentence's claims and mentions by word ids, for the formats that keep each sentence apart."""

from collections.abc import Sequence
from typing import Any, Literal

from rolecast_claims.quotations import retweeted_at, retweets
from rolecast_core.document import Claim, Document, EntityType, Frozen, Holder, Mention, Sentence, Word


class WordMention(Frozen):
    words: tuple[int, int]
    """The ids of the first and the last."""
    kind: Literal["name", "pronoun", "description"]
    type: EntityType | None = None
    entity: str | None = None
    is_author: bool = False

    def located(self, words: Sequence[Word], text: str) -> Mention:
        start, end = words[self.words[0] - 1].start, words[self.words[1] - 1].end
        return Mention(start=start, end=end, text=text[start:end], **self.model_dump(exclude={"words"}))


def standalone(document: Document, sentence: Sentence) -> dict[str, list[dict[str, Any]]]:
    """A holder is spelt out, and so is the one retweeted, since either may be in another sentence."""
    retweeted = retweets([word for each in document.sentences for word in each.words])

    def spelt_out(claim: Claim) -> Claim:
        holder = claim.holder
        if holder is None and (name := retweeted_at(retweeted, sentence.words[claim.word - 1].start)):
            holder = Holder(entity=name)
        elif holder and holder.start is not None:
            holder = Holder(entity=holder.entity, text=document.text[holder.start : holder.end])
        return claim.model_copy(update={"holder": holder})

    mentions = []
    for each in document.mentions:
        if ids := [word.id for word in sentence.words if each.start <= word.start < each.end]:
            source = retweeted_at(retweeted, each.start) if each.is_author else None
            fields = each.model_dump() | ({"entity": source, "is_author": False} if source else {})
            mentions.append(WordMention.model_validate(fields | {"words": (ids[0], ids[-1])}))
    return {
        name: [each.model_dump(mode="json", exclude_none=True) for each in found]
        for name, found in (("claims", map(spelt_out, sentence.claims)), ("mentions", mentions))
    }
