// One predicate's panel: the pair of sentences, and the steps that made its frame.

import { html, redraw } from "../dom.js";
import { badge, button, score, table } from "./controls.js";
import { pair, shownWords } from "./pair.js";
import { hideTip, reasonList } from "./tip.js";

function heading(predicate) {
  const evoker = predicate.frame?.evoker;
  return [
    html("h3", {}, predicate.heading.replace("--->", "→")),
    evoker
      ? [
          evoker.roleset && html("span", { class: "roleset" }, evoker.roleset),
          evoker.source === "corrected"
            ? badge("✓ corrected", "corrected")
            : badge(`${evoker.source} · ${score(evoker.confidence)}`),
          evoker.divergences.map((name) => badge(`◆ ${name} divergence`, "divergence")),
        ]
      : [badge("no frame"), html("span", { class: "hint" }, predicate.steps.at(-1).reason)],
  ];
}

function linkTable(sentence, predicate) {
  const rival = (link) => link && `${sentence.words[link.french].form} ${score(link.score)}`;
  const cells = (row) => [
    row.text,
    row.score !== null && score(row.score),
    rival(row.runner_up),
    row.decision,
  ];
  return html(
    "details",
    {},
    html("summary", {}, "Every link, with its score and runner-up"),
    table(["Link", "Score", "Runner-up", "FCFA"], predicate.rows.map(cells)),
  );
}

const framenet = (names) =>
  names && [" ", html("span", { class: "framenet" }, `FrameNet: ${names.join(", ")}`)];

function story(sentence, predicate) {
  const meanings = Object.entries(predicate.meanings);
  return html(
    "div",
    { class: "story" },
    html(
      "ul",
      { class: "meanings" },
      meanings.map(([label, meaning]) =>
        html("li", {}, html("b", {}, `${label}:`), ` ${meaning}`, framenet(predicate.framenet[label])),
      ),
    ),
    html("h4", {}, "Steps"),
    reasonList(predicate.steps),
    predicate.dissent &&
      html(
        "p",
        { class: "dissent" },
        html("b", {}, "The French labeller's own reading: "),
        predicate.dissent,
      ),
    predicate.rows.length > 0 && linkTable(sentence, predicate),
  );
}

/** `state` outlives a new projection, so that the panel stays as the person left it. */
export function panel({ sentence, predicate, lang, key, state, actions }) {
  const element = html("section", {
    class: "panel",
    "aria-label": `Predicate ${predicate.heading.replace("--->", "to")}`,
  });
  const change = (changes) => {
    Object.assign(state, changes);
    hideTip();
    draw();
  };
  const tool = (text, name, action, more) => button(text, action, { "data-key": `${key}-${name}`, ...more });
  const toggle = (text, name) =>
    tool(text, name, () => change({ [name]: !state[name], first: null }), {
      "aria-pressed": String(!!state[name]),
    });

  function pick(side, at) {
    const first = state.first;
    if (!first || first.side === side) return change({ first: first?.at === at ? null : { side, at } });
    change({ first: null });
    actions.toggleLink({ [first.side]: first.at, [side]: at });
  }

  function draw() {
    const isOpen = predicate.frame || state.open || state.linking;
    const isCut = shownWords(predicate, false).french.length < sentence.words.length;
    const tools = [
      isOpen && isCut && !state.linking && toggle("All words", "whole"),
      !predicate.frame && !state.linking && toggle("Show", "open"),
      predicate.english && toggle("Edit links", "linking"),
      predicate.english &&
        tool("Edit English frame", "english", () => actions.editEnglish(predicate.english)),
      predicate.frame && tool("Edit frame", "frame", () => actions.editFrame(predicate.frame)),
    ];
    const linking = state.linking && { first: state.first, pick };
    const shown = shownWords(predicate, state.whole || state.linking);
    redraw(
      element,
      html("header", {}, heading(predicate), html("div", { class: "tools" }, tools)),
      linking &&
        html(
          "p",
          { class: "notice" },
          "Pick an English word and a French word to link them, or to remove their link.",
        ),
      isOpen && [pair({ sentence, predicate, lang, key, shown, linking }), story(sentence, predicate)],
    );
  }

  draw();
  return element;
}
