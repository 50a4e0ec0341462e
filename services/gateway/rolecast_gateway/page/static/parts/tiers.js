// Roles over the text. Where a sentence has several frames, a letter ties each role to its predicate.

import { classes, html } from "../dom.js";
import { oneTabStop } from "./controls.js";
import { layOut } from "./tier_layout.js";

const page = getComputedStyle(document.documentElement);
const REM = parseFloat(page.fontSize);
const HALF_SPACE = 0.2;
const ruler = document.createElement("canvas").getContext("2d");

// These two fonts are those of `.tiers .word` and `.bar` in sentence.css.
const wordWidth = (text) => measured(text, `${1.0625 * REM}px ${page.getPropertyValue("--serif")}`) + 0.02;
const labelWidth = (text) => measured(text, `700 ${0.65 * REM}px system-ui, sans-serif`) + 0.9;

function measured(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width / REM;
}

/** A frame of the trace, in the plain form that is drawn and edited. */
export const drawingOf = ({ evoker, arguments: spans }) => ({
  predicate: evoker.predicate,
  light_verb: evoker.light_verb,
  roleset: evoker.roleset,
  arguments: spans.map(({ role, start, end }) => ({ role, start, end })),
});

function spansOf(frame, index, frames) {
  const word = (at, text) => ({ role: "V", text, start: at, end: at + 1 });
  const letter = frames.length > 1 ? String.fromCharCode(97 + (index % 26)).repeat(index / 26 + 1) : "";
  return [
    word(frame.predicate, frame.roleset || "V"),
    ...(frame.light_verb === null ? [] : [word(frame.light_verb, "LV")]),
    ...frame.arguments.map((span) => ({ ...span, text: span.role })),
  ].map((span) => ({ ...span, index, letter, width: labelWidth(span.text + letter) }));
}

/** A word as it stands in the text. The words of a contraction, such as "à" and "le", share out its letters. */
function written(word, at, words) {
  const [before, after] = [words[at - 1], words[at + 1]];
  const token = words.filter((other) => other.start === word.start);
  const part = token.indexOf(word);
  const isShared = token.length > 1 && word.norm.length >= token.length;
  const text = isShared ? word.norm.slice(part, word === token.at(-1) ? undefined : part + 1) : word.form;
  const touches = (one, other) =>
    Boolean(one && other) && (one.start === other.start ? isShared : one.end === other.start);
  const [clings, holds] = [touches(before, word), touches(word, after)];
  return { text, clings, holds, width: wordWidth(text) + HALF_SPACE * (!clings + !holds) };
}

function place(element, { x, y, width }) {
  Object.assign(element.style, { left: `${x}rem`, top: `${y}rem`, width: `${width}rem` });
  return element;
}

/** With `interactive`, which gives a word's properties by its position, the words are buttons. */
export function tiers(words, drawings, lang, interactive) {
  const frames = drawings.toSorted((a, b) => a.predicate - b.predicate).map(spansOf);
  const covering = (at) => frames.flat().filter((span) => span.start <= at && at < span.end);
  const forms = words.map(written);
  const marks = html("div", { "aria-hidden": "true" });

  /** Fades every frame but those given. */
  function spotlight(spans) {
    for (const mark of marks.children) {
      mark.classList.toggle(
        "faded",
        spans.length > 0 && !spans.some((span) => span.index === +mark.dataset.frame),
      );
    }
  }

  const cells = words.map((word, at) => {
    const name = [word.form, ...covering(at).map((span) => `${span.text} ${span.letter}`.trim())].join(", ");
    const shared = {
      class: classes("word", !word.norm && "noise", forms[at].clings && "clings", forms[at].holds && "holds"),
      lang,
    };
    if (!interactive) return html("span", shared, forms[at].text);
    const light = () => spotlight(covering(at).filter((span) => span.role === "V"));
    const lighting = { onfocusin: light, onmouseover: light, onfocusout: () => spotlight([]) };
    return html(
      "button",
      { ...shared, type: "button", "aria-label": name, ...lighting, ...interactive(at) },
      forms[at].text,
    );
  });

  function bar({ span, opens, closes, ...box }) {
    const tint = span.role.match(/^(?:[RC]-)?(V|ARG[01M]?)/)?.[1].toLowerCase();
    const { onmousemove, onmouseleave, onclick } = interactive?.(span.start) ?? {};
    const properties = {
      class: classes("bar", tint, opens && "opens", closes && "closes"),
      "data-frame": span.index,
    };
    const handlers = { onmousemove, onmouseleave, onclick, onmouseover: () => spotlight([span]) };
    return place(html("span", { ...properties, ...handlers }, span.text, html("sub", {}, span.letter)), box);
  }

  const gauge = html("div");
  const properties = {
    class: "tiers",
    role: "group",
    "aria-label": "Roles over the text",
    onmouseout: () => spotlight([]),
  };
  const element = html("div", properties, gauge, marks, cells);

  function arrange(pixels) {
    const layout = layOut(forms, frames, pixels / REM);
    cells.forEach((cell, at) =>
      place(cell, layout.words[at]).classList.toggle("cut", layout.words[at].width < forms[at].width),
    );
    const threads = layout.threads.map((box) =>
      place(html("span", { class: "thread", "data-frame": box.span.index }), box),
    );
    marks.replaceChildren(...threads, ...layout.bars.map(bar));
    element.style.height = `${layout.height}rem`;
  }

  // A first guess gives the element its height at once, so that a redraw does not move the page.
  arrange(Math.min(innerWidth, 72 * REM) - 3 * REM);
  new ResizeObserver(() => gauge.clientWidth && arrange(gauge.clientWidth)).observe(gauge);
  return oneTabStop(element);
}
