// A saved report: it counts the claims that it holds as the server would, and shows the page's view.

import { html } from "../dom.js";
import { explorer } from "./explorer.js";

const KEY = ["holder", "actor", "roleset", "lemma", "target", "status", "polarity"];
const TIES = 60;

const { only, actors, texts } = JSON.parse(document.getElementById("claims").textContent);
const claims = texts.flatMap((text) => text.claims.map((claim) => Object.setPrototypeOf(claim, text)));
const columns = [...new Set(texts.flatMap((text) => Object.keys(text.columns)))].sort();

const nameKey = (name) => name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const bySpelling = new Map(actors.flatMap((actor) => actor.spellings.map(({ name }) => [nameKey(name), actor.name])));
const shown = new Set(claims.flatMap((claim) => [claim.holder, claim.actor, claim.target]));
const actorOf = (name) => (shown.has(name) ? name : (bySpelling.get(nameKey(name)) ?? name));

function test([name, given]) {
  const value = ["holder", "actor", "target", "about"].includes(name) ? actorOf(given) : given;
  const [column, ...rest] = value.split("=");
  const tests = {
    about: (claim) => claim.actor === value || claim.target === value,
    act: (claim) => [claim.lemma, claim.lemma.split(" ")[0], claim.roleset].includes(value),
    since: (claim) => claim.date !== null && claim.date >= value,
    until: (claim) => claim.date !== null && claim.date.slice(0, value.length) <= value,
    where: (claim) => claim.columns[column] === rest.join("="),
    named: (claim) => claim.actor_named || claim.target_named,
    without: (claim) => claim[value] === null,
  };
  return KEY.includes(name) ? (claim) => claim[name] === value : (tests[name] ?? (() => true));
}

const chosen = (filters) => [...filters].map(test).reduce((kept, passes) => kept.filter(passes), claims);
const paged = (all, filters) => all.slice(+filters.get("offset"), +filters.get("offset") + +filters.get("limit"));
const distinct = (values) => new Set(values).size;

/** The commonest first, each with its `members`. */
function tally(items, fields) {
  const groups = Map.groupBy(items, (item) => fields.map((field) => item[field]).join("\0"));
  const entry = (members) => ({
    ...Object.fromEntries(fields.map((field) => [field, members[0][field]])),
    count: members.length,
    members,
  });
  return [...groups.values()].map(entry).sort((a, b) => b.count - a.count);
}

function overview(filters) {
  const found = chosen(filters);
  const rows = tally(found, KEY);
  const completed = (row) => {
    const dates = row.members.map((claim) => claim.date).filter(Boolean).sort();
    return { ...row, texts: distinct(row.members.map((claim) => claim.wording)), first_date: dates[0], last_date: dates.at(-1) };
  };
  const ties = (ends) => {
    const all = found.flatMap((claim) =>
      ends(claim).map(([source, target]) => ({ source, target, status: claim.status, polarity: claim.polarity })),
    );
    const between = all.filter((tie) => tie.source && tie.target && tie.source !== tie.target);
    return tally(between, ["source", "target", "status", "polarity"]).slice(0, TIES);
  };
  const named = (claim, part) => claim[`${part}_named`] && claim[part];
  const dated = found.filter((claim) => claim.date);
  const [days, months] = [10, 7].map((width) => distinct(dated.map((claim) => claim.date.slice(0, width))));
  const finest = days <= 62 && months <= 3 ? 10 : months <= 72 ? 7 : 4;
  const width = dated.reduce((least, claim) => Math.min(least, claim.date.length), finest);
  const periods = dated.map(({ date, status, polarity }) => ({ period: date.slice(0, width), status, polarity }));
  const order = ({ period, status, polarity }) => `${period} ${status ?? "z"} ${polarity}`;
  return {
    rows: paged(rows, filters).map(completed),
    row_count: rows.length,
    count: found.length,
    acts: ties((claim) => [[named(claim, "actor"), named(claim, "target")]]),
    talk: ties((claim) =>
      [...new Set([named(claim, "actor"), named(claim, "target")])].map((about) => [named(claim, "holder"), about]),
    ),
    timeline: tally(periods, ["period", "status", "polarity"]).sort((a, b) => order(a).localeCompare(order(b))),
    columns,
    uncounted: 0,
  };
}

const source = {
  overview: async (filters) => overview(filters),
  sentences: async (filters) => paged(chosen(filters), filters),
  actors: async (search) =>
    actors.filter((actor) => actor.spellings.some(({ name }) => nameKey(name).includes(nameKey(search)))).slice(0, 25),
};

const limits = Object.entries(only).map(([name, value]) => `${name}: ${value}`);
const root = html("div", {}, explorer(source).element);
const note = limits.length ? `This report holds only the claims with ${limits.join("; ")}. ` : "";
document.querySelector("main").append(html("p", { class: "hint" }, `${note}A model found these claims: read the sentences behind a number before you cite it.`), root);
addEventListener("hashchange", () => root.replaceChildren(explorer(source).element));
