// Upload a corpus, and see every job.

import { get } from "../api.js";
import { html, redraw } from "../dom.js";
import { poll, runNotes, whenChanged } from "../parts/controls.js";
import { hasEnded, progress } from "../parts/progress.js";
import { uploader } from "../parts/upload.js";

const entry = (job) =>
  html(
    "li",
    { class: "card" },
    html(
      "div",
      { class: "row caption" },
      html("a", { href: `#/jobs/${job.id}`, "data-key": `job-${job.id}` }, job.name || job.id),
      html("span", { class: "hint" }, [...runNotes(job), new Date(job.created).toLocaleString()].join(" · ")),
    ),
    progress(job),
  );

export async function corpusView({ root, signal }) {
  const [trouble, list] = [html("div"), html("div")];
  root.append(html("h1", {}, "Label a corpus"), uploader(signal), trouble, list);
  const draw = whenChanged(({ jobs, total }) => {
    const title = total > jobs.length ? `The last ${jobs.length} of ${total} jobs` : "Jobs";
    redraw(list, total > 0 && [html("h2", {}, title), html("ul", { class: "results" }, jobs.map(entry))]);
  });
  await poll(signal, trouble, async () => {
    const listed = await get("v1/jobs");
    draw(listed);
    return !listed.jobs.every(hasEnded);
  });
}
