// One sentence under review: its roles, its translation, its tree and its panels.

import { html } from "../dom.js";
import { badge, button, field, form } from "./controls.js";
import { editFrame, newFrame } from "./frame_editor.js";
import { panel } from "./panel.js";
import { drawingOf, tiers } from "./tiers.js";
import { labelled, reasonList, withTip } from "./tip.js";
import { tree } from "./tree.js";

const MOST_REASONS = 4;

/** The roles that a word has, or else why the nearest predicates gave it none. */
function wordTip(sentence, at) {
  const title = html("b", {}, sentence.words[at].form);
  if (!sentence.predicates.length) return [title, reasonList([sentence.no_predicate[at]])];
  const holding = sentence.predicates.filter((each) => each.words[at].label);
  const distance = (each) => Math.abs((each.position ?? Infinity) - at);
  const nearest = sentence.predicates.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_REASONS);
  return (holding.length ? holding : nearest).map((predicate) => {
    const { label, reason } = predicate.words[at];
    const under = ` under ${predicate.frame?.evoker.roleset || predicate.heading.replace("--->", "→")}`;
    const name = `${sentence.words[at].form} — ${label ? labelled(label, predicate.meanings) : "no label"}`;
    return [html("b", {}, name), html("span", { class: "hint" }, under), reasonList([reason])];
  });
}

/** The links that FCFA walked, as pairs of positions. */
function linksOf(sentence) {
  const links = new Map(sentence.links.map((link) => [`${link.english}-${link.french}`, link]));
  for (const { action, link } of sentence.link_steps) {
    if (action === "added") links.set(`${link.english}-${link.french}`, link);
    else links.delete(`${link.english}-${link.french}`);
  }
  return [...links.values()].map((link) => [link.english, link.french]);
}

function toggled(links, { english, french }) {
  const others = links.filter((link) => link[0] !== english || link[1] !== french);
  return others.length < links.length ? others : [...links, [english, french]];
}

/** Code-mixed text only: how each word was read. */
function asRead(words) {
  const row = (name, cell) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      words.map((word) => html("td", {}, cell(word))),
    );
  return html(
    "div",
    { class: "as-read", tabindex: 0, role: "group", "aria-label": "Languages and normal forms" },
    html(
      "table",
      { class: "rows" },
      row("Word", (word) => word.form),
      row("Language", (word) => word.lang),
      row("Normal form", (word) => word.norm || "(set aside)"),
    ),
  );
}

/** A verb if there is one, or else any word, that is not yet a predicate. */
function firstFreeWord(words, frames) {
  const free = [...words.keys()].filter((at) => !frames.some((frame) => frame.predicate === at));
  return free.find((at) => words[at].upos === "VERB") ?? free[0] ?? 0;
}

function translation({ text, fault }, key, { typed, type, project }) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    project();
  };
  const oninput = (event) => type(event.target.value);
  const properties = {
    rows: 1,
    lang: "en",
    maxlength: 5000,
    "data-key": `${key}-english`,
    onkeydown,
    oninput,
  };
  return form(
    { class: "row translation" },
    project,
    html("div", { class: "grow" }, field("Translation", html("textarea", properties, typed ?? text))),
    html("button", { "data-key": `${key}-project` }, "Project again"),
    fault && badge(`not projected: ${fault}`),
  );
}

/**
 * `edit(change)` calls `change` with this sentence's edit and its current trace, then projects again.
 * It rejects when the server refuses; `tryEdit` reports that itself. `stateOf(key)` outlives a redraw.
 */
export function sentenceCard({ sentence, lang, key, edit, tryEdit, english, stateOf }) {
  const drawings = (side) =>
    sentence.predicates.flatMap((each) => (each[side] ? [drawingOf(each[side])] : []));
  const frames = drawings("frame");
  /** Without a frame, it adds one. */
  const editor = (title, words, lang, name, frames) => (frame) =>
    editFrame({
      title,
      words,
      lang,
      frames,
      frame: frame ? drawingOf(frame) : newFrame(firstFreeWord(words, frames)),
      apply: (change) => edit((each) => (each[name] = { ...each[name], ...change })),
    });
  const actions = {
    editFrame: editor("Frame", sentence.words, lang, "frames", frames),
    editEnglish: editor("English frame", sentence.english_words, "en", "english_frames", drawings("english")),
    toggleLink: (link) => tryEdit((each, current) => (each.links = toggled(linksOf(current), link))),
  };

  const state = stateOf(key);
  const trees = html("div");
  const showTrees = () =>
    trees.replaceChildren(
      state.tree ? tree(sentence.words, "Dependency tree") : "",
      state.tree && sentence.english_words.length
        ? tree(sentence.english_words, "Tree of the translation")
        : "",
    );
  const toggleTrees = (event) => {
    state.tree = !state.tree;
    event.target.ariaPressed = String(state.tree);
    showTrees();
  };
  showTrees();

  const card = html(
    "section",
    { class: "card" },
    tiers(sentence.words, frames, lang, (at) => ({
      "data-key": `${key}-word-${at}`,
      ...withTip(() => wordTip(sentence, at)),
    })),
    !frames.length && html("p", { class: "hint" }, "This sentence has no frame."),
    sentence.words.some((word) => word.lang) && asRead(sentence.words),
    sentence.translation && translation(sentence.translation, key, english),
    sentence.link_reasons.length > 0 && html("div", { class: "story" }, reasonList(sentence.link_reasons)),
    html(
      "div",
      { class: "tools" },
      button("Dependency tree", toggleTrees, {
        "aria-pressed": String(!!state.tree),
        "data-key": `${key}-tree`,
      }),
      button("Add a predicate", () => actions.editFrame(), { "data-key": `${key}-add` }),
      sentence.english_words.length > 0 &&
        button("Add an English predicate", () => actions.editEnglish(), { "data-key": `${key}-add-english` }),
    ),
    trees,
  );
  const panels = sentence.predicates.map((predicate) => {
    const name = `${key}-${predicate.english ? `from-${predicate.english.evoker.predicate}` : `at-${predicate.position}`}`;
    return panel({ sentence, predicate, lang, key: name, state: stateOf(name), actions });
  });
  return [card, panels];
}
