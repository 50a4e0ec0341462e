// One job: its progress, downloads, charts, results and samples.

import { call, download, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { badge, button, field, poll, problemNote, reporting, runNotes, select } from "../parts/controls.js";
import { hasEnded, progress } from "../parts/progress.js";
import { results } from "../parts/results.js";
import { samples } from "../parts/samples.js";

function downloads(job, formats, outcome) {
  const format = select(
    formats.map(({ name, description }) => [name, `${name}: ${description}`]),
    "conllu",
  );
  const stem = job.name.replace(/(\.\w+)?(\.gz)?$/, "") || job.id;
  const fetching = (path, name) =>
    reporting(outcome, "Downloading…", () => download(`v1/jobs/${job.id}/${path}`, name));
  const saveResults = () =>
    fetching(
      `results?format=${format.value}`,
      `${stem}-${format.value}${formats[format.selectedIndex].suffix}`,
    );
  return [
    field("Format", format),
    button("Download results", saveResults, { class: "primary" }),
    // Only the French labeller trains on corrections.
    job.lang === "fr" &&
      button("Export corrections", () => fetching("corrections", `${stem}-corrections.jsonl`)),
  ];
}

export async function jobView({ root, query, signal }, id) {
  const path = `v1/jobs/${id}`;
  let [job, formats] = await Promise.all([get(path), get("v1/formats")]);
  const [state, tools, outcome] = [html("div"), html("div", { class: "tools" }), html("div")];
  const browser = results(job, query);

  const act = (text, action) =>
    button(text, () => reporting(outcome, "Working…", action), { "data-key": text });
  const resume = async () => {
    job = await call("POST", `${path}/retry`);
    follow();
  };
  const remove = async () => {
    if (!confirm("Delete this job, with its results, corrections and samples?")) return;
    await call("DELETE", path);
    location.hash = "#/jobs";
  };

  function draw() {
    const isPartial = job.done + job.failed < job.total;
    redraw(
      state,
      progress(job),
      isPartial && html("p", { class: "hint" }, "A download has only the documents finished so far."),
    );
    redraw(
      tools,
      hasEnded(job)
        ? [
            (isPartial || job.failed > 0) && act(isPartial ? "Resume" : "Retry failed", resume),
            act("Delete job", remove),
          ]
        : act("Cancel job", () => call("POST", `${path}/cancel`)),
    );
  }

  const follow = () =>
    poll(signal, async () => {
      draw();
      const wasOver = hasEnded(job);
      const isIndexing = await browser.refresh();
      try {
        if (!wasOver) job = await get(path);
      } catch (problem) {
        redraw(state, problemNote(problem));
        return problem.isOutage;
      }
      return !wasOver || isIndexing;
    });

  root.append(
    html("h1", {}, job.name || job.id, runNotes(job).map((note) => [" ", badge(note)])),
    html(
      "section",
      { class: "card" },
      state,
      html("div", { class: "row downloads" }, downloads(job, formats, outcome), tools),
      outcome,
    ),
    samples(job),
    browser.element,
  );
  await follow();
}
