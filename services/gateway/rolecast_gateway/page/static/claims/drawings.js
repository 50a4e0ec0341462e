// The network and the timeline. `open(title, filters, count)` shows the sentences behind a number.

import { html } from "../dom.js";
import { button, counted } from "../parts/controls.js";
import { colour, manner, narrowed } from "./manner.js";

const STYLE = [
  {
    selector: "node",
    style: {
      label: "data(name)",
      width: "data(size)",
      height: "data(size)",
      "background-color": "#8b939e",
      "font-size": 11,
      "text-wrap": "ellipsis",
      "text-max-width": 120,
      "text-outline-color": "#fff",
      "text-outline-width": 2,
    },
  },
  {
    selector: "edge",
    style: {
      width: "data(width)",
      opacity: 0.7,
      "curve-style": "bezier",
      "line-color": "data(colour)",
      "target-arrow-color": "data(colour)",
      "target-arrow-shape": "triangle",
    },
  },
];

const nothing = (text) => html("p", { class: "hint" }, text);

export function legend(claims) {
  const manners = new Map(claims.map((each) => [manner(each), colour(each)]));
  const keys = [...manners].map(([name, tint]) => html("span", { class: "manner", "--manner": tint }, name));
  return html("p", { class: "legend" }, keys);
}

export function network(ties, isTalk, filters, { open, refilter }) {
  if (!ties.length) return nothing("No claim here joins two named actors.");
  const title = (tie) => `${tie.source} ${isTalk ? "speaks of" : "acts on"} ${tie.target} (${manner(tie)})`;
  const follow = (tie) => {
    const { source, target, status, polarity } = tie;
    const ends = isTalk ? { holder: source, about: target } : { actor: source, target };
    open(title(tie), narrowed(filters, { ...ends, status, polarity }), tie.count);
  };
  const weights = new Map();
  for (const tie of ties) {
    for (const name of [tie.source, tie.target]) weights.set(name, (weights.get(name) ?? 0) + tie.count);
  }
  const heaviest = Math.max(...weights.values());
  const nodes = [...weights].map(([name, weight]) => ({
    data: { id: `actor ${name}`, name, size: 6 + 22 * Math.sqrt(weight / heaviest) },
  }));
  const edges = ties.map((tie) => ({
    data: {
      source: `actor ${tie.source}`,
      target: `actor ${tie.target}`,
      width: 0.5 + 4 * Math.sqrt(tie.count / ties[0].count),
      colour: colour(tie),
      tie,
    },
  }));
  const container = html("div", { class: "network", role: "img", "aria-label": "The network of actors" });
  import("../vendor/cytoscape.js").then(({ default: cytoscape }) => {
    if (!container.isConnected) return;
    const layout = {
      name: "cose",
      animate: false,
      nodeDimensionsIncludeLabels: true,
      idealEdgeLength: 90,
      nodeRepulsion: 40_000,
    };
    const graph = cytoscape({ container, elements: { nodes, edges }, style: STYLE, layout });
    // Zooming out to fit would shrink the names, so the places are scaled instead.
    const box = graph.nodes().boundingBox({ includeLabels: false });
    graph.nodes().positions((node) => ({
      x: 60 + ((node.position("x") - box.x1) / box.w) * (graph.width() - 120),
      y: 25 + ((node.position("y") - box.y1) / box.h) * (graph.height() - 35),
    }));
    graph.viewport({ zoom: 1, pan: { x: 0, y: 0 } });
    // The wheel scrolls the page until the drawing is pressed.
    graph.userZoomingEnabled(false).one("tapstart", () => graph.userZoomingEnabled(true));
    graph.on("tap", "edge", (event) => follow(event.target.data("tie")));
    graph.on("tap", "node", (event) => {
      const name = event.target.data("name");
      const isHolder = isTalk && ties.some((tie) => tie.source === name);
      refilter(narrowed(filters, { [isHolder ? "holder" : "about"]: name }));
    });
  });
  const entry = (tie) => html("li", {}, button(`${title(tie)}: ${tie.count}`, () => follow(tie), { class: "link" }));
  return [
    container,
    legend(ties),
    html("details", {}, html("summary", {}, `The ${counted(ties.length, "strongest tie")}`), html("ol", {}, ties.map(entry))),
  ];
}

/** Every day, month or year from the first to the last, so that a silence shows. */
function periodsBetween(first, last) {
  const periods = [];
  const unit = { 4: "FullYear", 7: "Month", 10: "Date" }[first.length];
  const day = new Date(first);
  for (; periods.length < 400 && day <= new Date(last); day[`setUTC${unit}`](day[`getUTC${unit}`]() + 1)) {
    periods.push(day.toISOString().slice(0, first.length));
  }
  return periods;
}

export function timeline(counts, filters, { open }) {
  if (!counts.length) return nothing("These texts have no dates.");
  const byPeriod = Map.groupBy(counts, (each) => each.period);
  const span = [counts[0].period, counts.at(-1).period];
  const periods = [...new Set([...periodsBetween(...span), ...byPeriod.keys()])].sort();
  const most = Math.max(...[...byPeriod.values()].map((all) => all.reduce((sum, each) => sum + each.count, 0)));
  const bar = (each) => {
    const { period, status, polarity } = each;
    const within = (name) => (filters.get(name)?.startsWith(period) ? filters.get(name) : period);
    const behind = narrowed(filters, { since: within("since"), until: within("until"), status, polarity });
    const title = `${period}, ${manner(each)}`;
    const label = `${title}: ${each.count}`;
    return button("", () => open(title, behind, each.count), {
      title: label,
      "aria-label": label,
      "--share": each.count / most,
      "--manner": colour(each),
    });
  };
  const columns = periods.map((period) => html("div", {}, (byPeriod.get(period) ?? []).map(bar)));
  return [
    nothing(`The tallest bar is ${counted(most, "claim")}.`),
    html("div", { class: "timeline" }, columns),
    html("p", { class: "hint axis" }, [...new Set(span)].map((period) => html("span", {}, period))),
    legend(counts),
  ];
}
