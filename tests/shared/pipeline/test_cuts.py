import pytest

from rolecast_core.document import Options, Record
from rolecast_pipeline.cuts import marked_at_cut
from support.built import clause, words


@pytest.mark.parametrize(
    ("after", "cut"),
    [("de/ADP/3/case …/PUNCT/2/punct", ["ARG1"]), ("hier/ADV/2/advmod", []), ("./PUNCT/2/punct", [])],
)
def test_only_an_argument_that_reaches_the_cut_is_marked(after, cut):
    [sentence] = clause("Marie soutient Paul").sentences
    longer = words(f"Marie/PROPN/2/nsubj soutient/VERB/0/root Paul/PROPN/2/obj {after}")
    [marked] = marked_at_cut([sentence.model_copy(update={"words": longer})])
    assert [each.role for each in marked.frames[0].arguments if each.cut_off] == cut


def test_the_last_argument_of_a_cut_tweet_is_marked(pipeline):
    text = "Nous soutenons le grand projet de la vi… https://t.co/3dtindteet"
    [document] = pipeline.label([Record(text=text)], Options(method="direct"))
    assert [each.cut_off for each in document.sentences[0].frames[0].arguments] == [False, True]
