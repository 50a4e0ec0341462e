// The two columns of a panel, and the links drawn between them.

import { classes, html, svg } from "../dom.js";
import { LANGUAGES, oneTabStop } from "./controls.js";
import { labelled, reasonList, withTip } from "./tip.js";

const SHORT = 16;

/** The stretch of a long sentence that a predicate touches. */
function stretch(accounts, alsoTouched, whole) {
  const touched = [...accounts.keys()].filter((at) => accounts[at].label).concat(alsoTouched);
  if (whole || accounts.length <= SHORT || !touched.length) return [...accounts.keys()];
  return [...accounts.keys()].slice(Math.max(Math.min(...touched) - 1, 0), Math.max(...touched) + 2);
}

export function shownWords(predicate, whole) {
  const reached = predicate.decisions.map((each) => each.french).filter((at) => at !== null);
  return {
    english: stretch(predicate.english_words, [], whole),
    french: stretch(predicate.words, reached, whole),
  };
}

function wordTip(word, account, meanings) {
  const title = account.label ? labelled(account.label, meanings) : "no label";
  const isDecisive = (reason) => account.history.length > 1 && reason.text === account.reason.text;
  return [html("b", {}, `${word.form} — ${title}`), reasonList(account.history, isDecisive)];
}

function path(row, shown) {
  const [from, to] = [row.english - shown.english[0] + 0.5, row.french - shown.french[0] + 0.5];
  const kind = !row.decision ? "bare" : row.decision.includes("skipped") ? "skipped" : "assigned";
  return svg("path", { class: kind, "--score": row.score, d: `M0 ${from} C50 ${from} 50 ${to} 100 ${to}` });
}

/** While links are edited, `linking` holds the word picked first, and `pick(side, position)`. */
export function pair({ sentence, predicate, lang, key, shown, linking }) {
  const rows = predicate.rows.filter(
    (row) => shown.english.includes(row.english) && shown.french.includes(row.french),
  );
  const paths = rows.map((row) => path(row, shown));
  const light = (side, at) =>
    paths.forEach((each, index) => each.classList.toggle("lit", rows[index][side] === at));

  function column(side, words, accounts, meanings) {
    const items = shown[side].map((at) => {
      const [word, account] = [words[at], accounts[at]];
      const diverges =
        side === "french" && account.label === "V" && predicate.frame.evoker.divergences.length > 0;
      const properties = {
        type: "button",
        class: classes("word", account.label && "labelled"),
        "data-key": `${key}-${side}-${at}`,
        onfocusin: () => light(side, at),
        onmouseover: () => light(side, at),
        onfocusout: () => light(side, -1),
        onmouseout: () => light(side, -1),
        ...withTip(() => wordTip(word, account, meanings)),
        ...(linking && {
          onclick: () => linking.pick(side, at),
          "aria-pressed": String(linking.first?.side === side && linking.first.at === at),
        }),
      };
      return html(
        "li",
        {},
        html(
          "button",
          properties,
          account.label && [html("b", {}, account.label), " "],
          html("span", {}, word.form),
        ),
        diverges && html("span", { class: "diverges", role: "img", "aria-label": "divergence" }, "◆"),
      );
    });
    const language = side === "english" ? "en" : lang;
    const name = `${LANGUAGES[language].name} words`;
    return oneTabStop(html("ol", { class: `column ${side}`, lang: language, "aria-label": name }, items));
  }

  const french = column("french", sentence.words, predicate.words, predicate.meanings);
  if (!predicate.english) return html("div", { class: "pair alone" }, french);
  const height = Math.max(shown.english.length, shown.french.length);
  const canvas = {
    class: "links",
    viewBox: `0 0 100 ${height}`,
    preserveAspectRatio: "none",
    "--rows": height,
  };
  return html(
    "div",
    { class: classes("pair", linking && "linking") },
    html("p", { class: "side english" }, `English · ${predicate.english.evoker.roleset}`),
    html("p", { class: "side french" }, "French"),
    column("english", sentence.english_words, predicate.english_words, predicate.english_meanings),
    svg("svg", { ...canvas, "aria-hidden": "true" }, paths),
    french,
  );
}
