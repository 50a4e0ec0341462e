// A job's claims.

import { call, download, get } from "../api.js";
import { explorer } from "../claims/explorer.js";
import { narrowed } from "../claims/manner.js";
import { html } from "../dom.js";
import { button, reporting } from "../parts/controls.js";

const DOWNLOADS = [
  ["Table (CSV)", "csv", "claims.csv"],
  ["Network (GEXF)", "gexf", "claims.gexf"],
  ["Report (HTML)", "html", "claims.html"],
  ["Alias table", "aliases", "aliases.csv"],
];

export async function claimsView({ root, signal }, id) {
  const job = await get(`v1/jobs/${id}`);
  const path = `v1/jobs/${id}/claims`;
  const source = {
    overview: (filters) => get(`${path}/overview`, filters),
    sentences: (filters) => get(`${path}/sentences`, filters),
    actors: (search) => get(`${path}/actors`, { search }),
    merge: (merge) => call("POST", `${path}/merges`, merge),
    amend: (amendment) => call("POST", `${path}/amendments`, amendment),
    link: (claim) => `#/jobs/${id}/documents/${claim.position}`,
  };
  const [{ element, filters }, outcome] = [explorer(source, signal), html("div")];
  const saving = ([text, format, name]) =>
    button(text, () =>
      reporting(outcome, "Downloading…", () => download(`${path}?${narrowed(filters(), { format })}`, name)),
    );
  const left = job.total - job.done;
  root.append(
    html("h1", {}, "Claims in ", html("a", { href: `#/jobs/${id}` }, job.name || job.id)),
    html("p", { class: "hint" }, "Every number leads to its sentences.", left > 0 && ` ${left} of the job's ${job.total} texts are not labelled.`),
    html("div", { class: "row" }, DOWNLOADS.map(saving)),
    outcome,
    element,
  );
}
