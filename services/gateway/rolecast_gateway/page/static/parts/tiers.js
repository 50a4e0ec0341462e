// Roles over the text: a tier for each frame, shared by frames that do not meet.

import { classes, html } from "../dom.js";
import { oneTabStop } from "./controls.js";

/** A frame of the trace, in the plain form that is drawn and edited. */
export const drawingOf = ({ evoker, arguments: spans }) => ({
  predicate: evoker.predicate,
  light_verb: evoker.light_verb,
  roleset: evoker.roleset,
  arguments: spans.map(({ role, start, end }) => ({ role, start, end })),
});

function spansOf(frame) {
  const word = (at, role, text) => ({ role, text, start: at, end: at + 1 });
  return [
    word(frame.predicate, "V", frame.roleset || "V"),
    ...(frame.light_verb === null ? [] : [word(frame.light_verb, "V", "LV")]),
    ...frame.arguments.map((span) => ({ ...span, text: span.role })),
  ];
}

/** For each tier, what stands over each word. Short frames lie nearest the text. */
function stack(frames, length) {
  const placed = frames.map(spansOf).map((spans) => ({
    spans,
    start: Math.min(...spans.map((span) => span.start)),
    end: Math.max(...spans.map((span) => span.end)),
  }));
  const tiers = [];
  for (const { spans, start, end } of placed.sort((a, b) => a.end - a.start - (b.end - b.start))) {
    let tier = tiers.find((each) => !each.slice(start, end).some(Boolean));
    if (!tier) tiers.push((tier = Array(length).fill(null)));
    tier.fill("between", start, end);
    for (const span of spans) tier.fill(span, span.start, span.end);
  }
  return tiers;
}

function bar(span, at) {
  if (!span?.role) return html("span", { class: classes("bar", span) });
  const tint = span.role.match(/^(?:[RC]-)?(V|ARG[01M]?)/)?.[1].toLowerCase();
  const shape = classes("bar role", tint, at === span.start && "first", at === span.end - 1 && "last");
  return html("span", { class: shape }, at === span.start && span.text);
}

/** With `interactive`, which gives a word's properties by its position, the words are buttons. */
export function tiers(words, frames, lang, interactive) {
  const stacked = stack(frames, words.length);
  const cells = words.map((word, at) => {
    const over = stacked.map((tier) => tier[at]);
    const bars = over.slice(0, over.findLastIndex(Boolean) + 1).reverse();
    const roles = over.filter((span) => span?.role).map((span) => span.text);
    const form = html("span", { class: classes("form", word.norm === "" && "noise"), lang }, word.form);
    const content = [bars.map((span) => bar(span, at)), form];
    if (!interactive) return html("span", { class: "word" }, content);
    const name = [word.form, ...roles].join(", ");
    return html("button", { type: "button", class: "word", "aria-label": name, ...interactive(at) }, content);
  });
  return oneTabStop(html("div", { class: "tiers", role: "group", "aria-label": "Roles over the text" }, cells));
}
