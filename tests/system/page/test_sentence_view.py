from urllib.parse import urlencode

from playwright.sync_api import expect

from support.processes import run_rolecast

PLAIN = {"text": "Nous soutenons votre projet.", "english": "We support your project."}
SIXTY_WORDS = {
    "text": "Lorsque le gouvernement a présenté son projet de réforme des retraites, les syndicats, qui ne "
    "font plus confiance au ministre, ont demandé aux salariés de cesser le travail, tandis que plusieurs "
    "députés de la majorité expliquaient à la télévision qu'ils ne voteraient pas un texte que personne "
    "n'avait pris le temps de lire avant le début du débat parlementaire.",
    "english": "When the government presented its pension reform plan, the unions, who no longer trust the "
    "minister, asked employees to stop work, while several deputies of the majority explained on television "
    "that they would not vote for a text that nobody had taken the time to read before the debate began.",
}


def open_text(page, server, **query):
    page.goto(f"{server.url}/#/?{urlencode(query)}")
    expect(page.locator(".tiers").first).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def word(page, side, form):
    return page.locator(".panel").first.locator(f".column.{side} .word", has_text=form)


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_a_typed_sentence_shows_its_roles_links_reasons_and_tree(page, server):
    page.goto(server.url)
    page.get_by_label("Text", exact=True).fill(PLAIN["text"])
    page.keyboard.press("Enter")
    expect(page.locator(".bar")).to_contain_text(["support.01", "ARG0", "ARG1"])
    expect(page.locator(".meanings").first).to_contain_text("ARG1: person, thing or project being supported")
    expect(word(page, "english", "We")).to_have_css("background-color", "rgb(255, 233, 138)")
    expect(word(page, "french", "Nous")).to_have_css("background-color", "rgb(196, 220, 255)")
    word(page, "french", "Nous").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("“We” arrives first, and gives ARG0 to “Nous”.")
    word(page, "french", ".").focus()
    expect(page.get_by_role("tooltip")).to_contain_text("no label")
    press(page, "Dependency tree")
    expect(page.get_by_role("img", name="Nous: nsubj of soutenons")).to_be_visible()


def test_a_picked_example_marks_its_divergence_and_draws_weaker_links_fainter(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Light verb").click()
    expect(page.locator(".panel .divergence")).to_contain_text("light-verb")
    links = page.locator(".links path").evaluate_all(
        "all => all.map(path => [+path.style.getPropertyValue('--score'), +getComputedStyle(path).opacity])"
    )
    opacities = [opacity for _, opacity in sorted(links)]
    assert opacities == sorted(opacities)
    assert opacities[0] < opacities[-1]


def test_links_and_the_translation_are_edited_and_projected_again(page, server):
    open_text(page, server, **PLAIN, method="fcfa")
    press(page, "Edit links")
    for expected in ("votre", "ARG1 votre"):
        word(page, "english", "your").click()
        word(page, "french", "votre").click()
        expect(word(page, "french", "votre")).to_have_text(expected)
    press(page, "Undo change")
    expect(word(page, "french", "votre")).to_have_text("votre")
    page.get_by_label("Translation").fill("We defend your project.")
    page.keyboard.press("Enter")
    expect(page.locator(".panel .roleset").first).to_have_text("defend.01")
    expect(word(page, "french", "votre")).to_have_text("ARG1 votre")


def test_a_correction_is_made_by_keyboard_and_survives_a_killed_server(page, server):
    open_text(page, server, **PLAIN)
    tab_to(page, page.get_by_role("button", name="Nous, ARG0"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tooltip")).to_contain_text("soutenons — V")
    tab_to(page, page.get_by_role("button", name="Edit frame"))
    page.keyboard.press("Enter")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("defend")
    expect(page.get_by_role("combobox", name="Roleset")).to_have_value("defend.01")
    tab_to(page, page.get_by_role("group", name="Role 2").get_by_label("From"))
    page.keyboard.press("ArrowDown")
    tab_to(page, page.get_by_role("button", name="Apply"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Edit frame")).to_be_focused()
    tab_to(page, page.get_by_role("button", name="Save correction"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("Correction saved")).to_be_visible()

    server.restart()
    page.reload()
    expect(page.locator(".panel header").first).to_contain_text("defend.01✓ corrected")
    expect(word(page, "french", "votre")).to_have_text("votre")
    press(page, "Undo saved correction")
    expect(page.locator(".bar.v")).to_have_text("support.01")


def test_a_refused_frame_stays_in_the_editor_with_the_cause(page, server):
    open_text(page, server, **PLAIN, method="direct")
    press(page, "Edit frame")
    expect(page.get_by_role("combobox", name="Roleset")).to_have_value("support.01")
    page.get_by_role("group", name="Role 1").get_by_role("combobox", name="To").select_option("1")
    press(page, "Apply")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("ARG0 covers the predicate")


def test_sixty_words_fit_a_phone_with_every_label_whole(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    open_text(page, server, **SIXTY_WORDS)
    press(page, "Dependency tree")
    page.locator(".column.french .word").first.focus()
    assert page.locator(".panel").count() >= 5
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    clipped = (
        "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.textContent)"
    )
    assert page.locator(".tiers .word, .bar.opens.closes").evaluate_all(clipped) == []


IN_SIGHT = """tip => {
    const { left, top, right, bottom } = tip.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
}"""


def test_on_a_phone_every_words_reasons_open_in_sight(page, server):
    page.set_viewport_size({"width": 320, "height": 480})
    open_text(page, server, **SIXTY_WORDS)
    in_cards, in_columns = page.locator(".card .word").all(), page.locator(".column .word").all()
    assert in_cards and in_columns
    for each in in_cards[::6] + in_columns[:40:5]:
        each.click()
        assert page.get_by_role("tooltip").evaluate(IN_SIGHT), each.text_content()
        page.keyboard.press("Escape")


def test_markup_in_a_tweet_stays_text(page, server):
    open_text(
        page, server, text="Nous soutenons <img src=x onerror=alert(1)> <i>ce</i> projet.", method="direct"
    )
    press(page, "Dependency tree")
    assert "<imgsrc=xonerror" in page.locator(".tiers").text_content()
    assert page.locator("main img, main i").count() == 0


def test_the_html_form_opens_offline_and_shows_reasons(page, stage_env, tmp_path):
    file = tmp_path / "why.html"
    run_rolecast(
        "explain", "--text", PLAIN["text"], "--english", PLAIN["english"], "--output", file, env=stage_env
    )
    page.context.set_offline(True)
    page.goto(file.as_uri())
    expect(page.get_by_role("cell", name="[ARG0-We] ---> [ARG0-Nous]").first).to_be_visible()
    word(page, "french", "Nous").focus()
    expect(page.locator(".tip:visible")).to_contain_text("gives ARG0 to “Nous”")
    page.set_viewport_size({"width": 320, "height": 480})
    for each in page.locator(".column .word").all():
        each.focus()
        assert each.locator("+ .tip").evaluate(IN_SIGHT), each.text_content()


def test_the_options_turn_the_check_off_and_drop_doubtful_labels(page, server):
    open_text(page, server, text="Paul a tué une mouche.", english="Paul killed a fly.")
    expect(page.locator(".meanings").first).to_contain_text("Killing.Killer")
    page.get_by_label("Check").select_option("off")
    page.get_by_label("Min. confidence").fill("1")
    press(page, "Explain")
    expect(page.get_by_text("unchecked · minimum confidence 1")).to_be_visible()
    expect(page.locator(".panel").first).to_contain_text("is below the minimum of 1")


def test_hindi_english_is_explained_and_corrected_without_a_roleset(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Hindi-English").click()
    expect(page.locator(".as-read tr").last).to_contain_text("nahi")
    expect(page.get_by_label("Method")).to_be_hidden()
    press(page, "Edit frame")
    editor = page.get_by_role("dialog")
    editor.get_by_role("combobox", name="Role").first.select_option("ARG2-SOU")
    expect(editor.get_by_label("Roleset")).to_have_count(0)
    press(page, "Apply")
    press(page, "Save correction")
    expect(page.get_by_text("Correction saved")).to_be_visible()
    page.reload()
    expect(page.locator(".bar", has_text="ARG2-SOU")).to_be_visible()
