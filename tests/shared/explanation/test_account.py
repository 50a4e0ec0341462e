"""Reasons are tested on the real projector, over built sentences and links."""

import io

from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from rolecast_core.document import Document, Link, Rival
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.stages import ProjectRequest
from rolecast_core.trace import Explanation, SentenceTrace, Translation
from rolecast_explanation.account import account_of
from rolecast_explanation.html import html_pieces, roles_html
from rolecast_explanation.meanings import meaning_of
from rolecast_explanation.reasons import labels_of
from rolecast_explanation.text import plain_text, text_lines
from rolecast_pipeline.pipeline import sentence_of
from rolecast_projector.projector import project
from support.built import words

ENGLISH = words("This/DET/2/det answer/NOUN/4/nsubj is/AUX/4/cop enough/ADJ/0/root ./PUNCT/4/punct")
FRENCH = "Cette/DET/2/det réponse/NOUN/3/nsubj suffit/VERB/0/root bien/ADV/3/advmod ./PUNCT/3/punct"
BE = SpanFrame(
    evoker=Evoker(predicate=2, roleset="be.01"),
    arguments=(RoleSpan(role="ARG1", start=0, end=2, head=1), RoleSpan(role="ARG2", start=3, end=4, head=3)),
)
PAIRS = [(0, 0), (1, 1), (2, 2), (3, 2), (4, 4)]


def explained(pairs=PAIRS, method="fcfa", french=FRENCH, frames=(BE,)):
    french = words(french)
    links = tuple(
        Link(english=e, french=f, score=0.9, runner_up=Rival(french=3, score=0.05)) for e, f in pairs
    )
    projection = project(
        ProjectRequest(method=method, french=french, english=ENGLISH, frames=frames, links=links)
    )
    trace = SentenceTrace(
        words=french,
        translation=Translation(text="This answer is enough ."),
        english_words=ENGLISH,
        links=links,
        **dict(projection),
    )
    text = " ".join(word.form for word in french)
    document = Document(id="1", text=text, lang="fr", method=method, sentences=(sentence_of(trace, text),))
    return account_of(Explanation(document=document, sentences=(trace,)))


def only_predicate(account):
    [predicate] = account.sentences[0].predicates
    return predicate


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))), st.sampled_from(["fcfa", "projection"]))
def test_every_word_has_its_frames_label_and_a_reason_that_fits_it(pairs, method):
    account = explained(sorted(pairs), method)
    predicate = only_predicate(account)
    labels = labels_of(predicate.frame)
    assert [word.label for word in predicate.words] == [labels.get(at) for at in range(5)]
    for word in predicate.words:
        assert word.reason in word.history
        assert word.reason.rule not in (
            ("no-link", "no-role", "link") if word.label else ("assigned", "link")
        )
    assert (
        Explanation.model_validate_json(account.model_dump_json()).sentences[0].frames
        == account.sentences[0].frames
    )


def test_bare_words_say_which_stage_left_them_bare():
    reasons = [word.reason for word in only_predicate(explained()).words]
    assert (reasons[3].stage, reasons[3].rule) == ("aligner", "no-link")
    assert (reasons[4].stage, reasons[4].rule) == ("english-srl", "no-role")


def test_a_skipped_label_names_the_one_that_came_first():
    predicate = only_predicate(explained())
    assert "The ARG2 of “enough” is skipped: “suffit” already has V." in [
        each.text for each in predicate.words[2].history
    ]
    assert predicate.words[2].reason.text == "“is” arrives first, and gives V to “suffit”."


def test_a_repair_is_the_reason_for_the_word_that_it_adds_and_not_for_the_others():
    seem = BE.model_copy(update={"evoker": Evoker(predicate=2, roleset="seem.01")})
    determiner, noun, *_ = only_predicate(explained(PAIRS[1:], "projection", frames=(seem,))).words
    assert (determiner.label, determiner.reason.stage) == ("ARG1", "repair")
    assert (noun.label, noun.reason.stage) == ("ARG1", "fcfa")


def test_words_lose_their_labels_with_a_predicate_that_reaches_nothing():
    predicate = only_predicate(explained([(1, 1)]))
    assert predicate.heading == "is ---> (no word)"
    assert (predicate.words[1].label, predicate.words[1].reason.rule) == (None, "no-predicate")
    assert "[V-is] ---> (no link)" in [row.text for row in predicate.rows]


def test_a_sentence_without_predicates_still_has_a_reason_for_each_word():
    account = explained(frames=())
    assert [reason.rule for reason in account.sentences[0].no_predicate] == ["no-predicate"] * 5
    assert "nothing to project" in plain_text(account)


def test_the_labellers_opinion_is_given_only_where_it_differs():
    account = explained()
    sentence, predicate = account.sentences[0], only_predicate(account)

    def dissent(opinion):
        trace = sentence.model_copy(
            update={"predicates": (predicate.model_copy(update={"opinion": opinion}),)}
        )
        again = Explanation.model_validate({"document": account.document, "sentences": [trace.model_dump()]})
        return only_predicate(account_of(again)).dissent

    assert dissent(predicate.frame) is None
    rival = SpanFrame(
        evoker=Evoker(predicate=2, roleset="suffice.01"),
        arguments=(RoleSpan(role="ARG0", start=0, end=2, head=1),),
    )
    assert dissent(rival) == "suffice.01 [ARG0: Cette réponse]"


def test_the_text_has_the_published_rows_with_scores_and_decisions():
    lines = [" ".join(line.split()) for line in plain_text(explained()).splitlines()]
    assert "[ARG1-answer] ---> [ARG1-réponse] 0.90, runner-up bien 0.05, ARG1 assigned" in lines
    assert "[ARG2-enough] ---> [V-suffit] 0.90, runner-up bien 0.05, ARG2 skipped: V came first" in lines


def test_a_terminal_gets_yellow_and_blue_but_none_of_a_tweets_own_escapes():
    console = Console(
        file=io.StringIO(), force_terminal=True, no_color=False, color_system="standard", soft_wrap=True
    )
    console.print(*text_lines(explained(french=FRENCH.replace("bien", "\x1b[2J[red]"))), sep="\n")
    printed = console.file.getvalue()
    assert "\x1b[33m[ARG1-answer]\x1b[0m ---> \x1b[94m[ARG1-réponse]" in printed
    assert "\x1b[2J" not in printed
    assert "[red]" in printed


def test_markup_stays_text_in_the_html_forms():
    account = explained(french=FRENCH.replace("réponse", "<script>"))
    for html in ("".join(html_pieces([account])), roles_html(account.document)):
        assert "<script" not in html
        assert "&lt;script&gt;" in html


def test_roles_mean_what_the_frame_files_say():
    assert meaning_of("understand.01", "ARG1") == "thing understood"
    assert meaning_of("understand.01", "C-ARG1") == "continues: thing understood"
    assert meaning_of("understand.01", "ARG5") is None
