// A dependency tree, as arcs from each head to its dependents.

import { html, svg } from "../dom.js";

const LEVEL = 26;
const SMALLEST_CELL = 62;

/** An arc rises one level above the highest arc that it spans. */
function arcsOf(words) {
  const arcs = words.flatMap((word, at) => {
    const head = word.head - 1;
    return word.head ? [{ at, head, left: Math.min(at, head), right: Math.max(at, head) }] : [];
  });
  const heights = Array(words.length).fill(0);
  for (const arc of arcs.sort((a, b) => a.right - a.left - (b.right - b.left))) {
    arc.level = Math.max(...heights.slice(arc.left, arc.right)) + 1;
    heights.fill(arc.level, arc.left, arc.right);
  }
  return arcs;
}

export function tree(words, name) {
  let width = 0;
  const centres = words.map((word) => {
    const cell = Math.max(SMALLEST_CELL, 10 * Math.max(word.form.length, word.lemma.length * 0.8) + 14);
    width += cell;
    return width - cell / 2;
  });
  const arcs = arcsOf(words);
  const base = (Math.max(0, ...arcs.map((arc) => arc.level)) + 1) * LEVEL + 12;
  const arrow = (x) => svg("path", { class: "arrow", d: `M${x} ${base} l-3.5 -7 h7 z` });
  const text = (kind, x, y, content) => svg("text", { class: kind, x, y }, content);

  const drawn = arcs.map(({ at, head, level }) => {
    const [side, top, to] = [Math.sign(at - head), base - level * LEVEL, centres[at]];
    const from = centres[head] + side * (4 + 12 / level);
    const d = `M${from} ${base} V${top + 8} q0 -8 ${side * 8} -8 H${to - side * 8} q${side * 8} 0 ${side * 8} 8 V${base - 5}`;
    return [svg("path", { d }), arrow(to), text("relation", (from + to) / 2, top - 4, words[at].deprel)];
  });
  const labels = words.map((word, at) => [
    !word.head && [
      svg("path", { d: `M${centres[at]} 16 V${base - 5}` }),
      arrow(centres[at]),
      text("relation", centres[at], 12, "root"),
    ],
    text("form", centres[at], base + 18, word.form),
    text("tag", centres[at], base + 34, word.lemma),
    text("tag", centres[at], base + 48, word.upos),
  ]);
  const inWords = words.map(
    (word) => `${word.form}: ${word.deprel}${word.head ? ` of ${words[word.head - 1].form}` : ""}`,
  );
  return html(
    "figure",
    { class: "tree", tabindex: 0, "aria-label": name },
    html("figcaption", { class: "hint" }, name, width > Math.min(innerWidth, 1100) && " (scrolls sideways)"),
    svg("svg", { width, height: base + 56, role: "img", "aria-label": inWords.join("; ") }, drawn, labels),
  );
}
