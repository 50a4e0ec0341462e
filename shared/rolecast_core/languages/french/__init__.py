"""French, with the words that its claims turn on."""

from rolecast_core.languages.description import Cues, TargetLanguage
from rolecast_core.languages.french.grammar import GRAMMAR
from rolecast_core.languages.french.writing import AMBIGUOUS_CONTRACTIONS, CONTRACTIONS, WRITING
from rolecast_core.word_sets import word_set

_CUES = Cues(
    auxiliaries=word_set("aller venir pouvoir devoir"),
    modals={
        **{"devoir": "must", "falloir": "must", "pouvoir": "can", "nécessaire": "necessary"},
        **{cue: cue for cue in ("possible", "impossible", "probable")},
        **{"peut-être": "maybe", "possiblement": "possibly", "éventuellement": "possibly"},
        **dict.fromkeys(("probablement", "vraisemblablement", "sans doute"), "probably"),
        **{"sûrement": "surely", "certainement": "certainly", "forcément": "necessarily"},
        "apparemment": "apparently",
    },
    negators=word_set(
        "pas pa jamais rien personne aucun aucune guère nul nulle nullement aucunement ni sans"
    ),
    only=word_set("que qu' seulement uniquement"),
    idioms=frozenset({"sans doute", "pas mal", "si jamais", "à jamais", "pour rien", "non sans"}),
    why=word_set("pourquoi comment combien"),
    whether=word_set("si s'"),
    against=word_set("contre against"),  # Tweets quote English.
    me=word_set("je j' j me m' moi"),
    us=word_set("nous"),
    you=word_set("tu t' te toi vous"),
    titles=word_set("m m. mr mme mlle monsieur madame dr dr. pr me"),
    kinds=word_set(
        "m m. mr mme monsieur madame président présidente ministre maire député députée sénateur sénatrice"
        " candidat candidate général colonel capitaine commandant docteur professeur juge préfet pape père"
        " roi reine prince chancelier chancelière camarade collègue ami amie journaliste écrivain"
        " dr pr porte-parole avocat avocate princesse abbé institut fondation université consortium"
        " groupe société entreprise compagnie banque laboratoire géant firme multinationale cabinet agence"
        " association collectif ong syndicat parti mouvement journal quotidien magazine région"
    ),
    parties=frozenset({"france insoumise", "france travail", "europe écologie"}),
    placing=word_set("sur à en via"),
    wanting=word_set("vouloir souhaiter"),
    meaning=frozenset({"vouloir dire"}),
    phrasing=frozenset({"mettre en", "mettre à", "remettre en", "prendre en", "venir en"}),
    causatives=word_set("faire"),
    ne=word_set("ne n'"),
    negators_after_ne=word_set("plus point"),
    conditional_endings=("rais", "rait", "rions", "riez", "raient"),
    inversions=("-t-", "-il", "-ce"),
    modal_lemmas=dict.fromkeys(("peut-etre", "peut être", "peut etre", "ptet", "ptetre"), "peut-être")
    | {"surement": "sûrement"},
)

FRENCH = TargetLanguage(
    code="fr",
    name="French",
    writing=WRITING,
    cues=_CUES,
    lead_in=("Voici", "ce", "que", "l'", "on", "dit", ":"),
    # With its euphonic t, the pronoun of "a-t-il" passes for an expletive.
    for_encoder=lambda token: token.replace("-t-i", "-i"),
    contractions=CONTRACTIONS,
    ambiguous_contractions=AMBIGUOUS_CONTRACTIONS,
    grammar=GRAMMAR,
)
