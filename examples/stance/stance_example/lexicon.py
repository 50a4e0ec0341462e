"""A short English lexicon, written for this example. Sentiment runs from -1 to 1, and belief from -3 to 3."""


def _scored(score: float, lemmas: str) -> dict[str, float]:
    return dict.fromkeys(lemmas.split(), score)


ATTITUDES = (
    _scored(1, "support defend love approve advocate endorse welcome demand applaud")
    | _scored(0.8, "want wish propose like prefer favor favour hope promise choose")
    | _scored(0.5, "accept respect encourage")
    | _scored(-1, "oppose refuse reject condemn denounce hate fight combat")
    | _scored(-0.6, "criticize criticise regret fear dislike deplore")
)
"""ARG0's sentiment towards ARG1."""

ACTIONS = (
    _scored(1, "protect guarantee restore reestablish strengthen reinforce save preserve")
    | _scored(0.8, "create establish introduce build develop promote maintain keep help")
    | _scored(0.6, "increase raise improve extend fund finance")
    | _scored(-1, "abolish ban prohibit forbid repeal eliminate eradicate remove suppress defeat")
    | _scored(-0.8, "stop end cancel prevent punish expel abandon")
    | _scored(-0.6, "reduce lower limit cut tax")
)
"""The sentiment towards ARG1 of someone who does this, or calls for it. Merely reporting it shows none."""

SIDES = {"pour": 1.0, "favorable à": 1.0, "en faveur de": 1.0, "contre": -1.0, "opposé à": -1.0}
"""After the copula, as in "Je suis pour le salaire décent". They are French, being a part of an argument."""

CERTAIN = 3.0

BELIEFS = {"asserted": CERTAIN, "wanted": CERTAIN, "possible": CERTAIN / 3}
"""By a proposition's status. A question counts for nothing."""

MODALS = (
    _scored(1, "must should") | _scored(2 / 3, "would probably") | _scored(1 / 3, "can could may might maybe")
)
"""What each leaves of a belief in bare English, which has no status."""
