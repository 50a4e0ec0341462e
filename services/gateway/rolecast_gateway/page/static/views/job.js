// One job: its progress, downloads, charts, results and samples.

import { NO_CORRECTIONS, call, download, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { action, badge, field, poll, runNotes, select, whenChanged } from "../parts/controls.js";
import { hasEnded, progress } from "../parts/progress.js";
import { results } from "../parts/results.js";
import { samples } from "../parts/samples.js";
import { inMenus } from "../parts/upload.js";

function downloads(job, formats, outcome) {
  const format = select(
    formats.map(({ name, description }) => [name, `${name}: ${description}`]),
    "conllu",
  );
  const [path, stem] = [`v1/jobs/${job.id}`, job.name.replace(/(\.\w+)?(\.gz)?$/, "") || job.id];
  async function saveResults() {
    const { done, failed } = await get(path);
    if (!done && !failed) throw new Error("There is nothing to download: no document is finished yet.");
    const name = `${stem}-${format.value}${formats[format.selectedIndex].suffix}`;
    const whyEmpty = `There is nothing to download: no result has what the ${format.value} format lists.`;
    await download(`${path}/results?format=${format.value}`, name, whyEmpty);
  }
  const saveCorrections = () => download(`${path}/corrections`, `${stem}-corrections.jsonl`, NO_CORRECTIONS);
  return [
    field("Format", format),
    action("Download results", outcome, "Downloading…", saveResults, { class: "primary" }),
    action("Export corrections", outcome, "Exporting…", saveCorrections),
  ];
}

export async function jobView({ root, query, signal }, id) {
  const path = `v1/jobs/${id}`;
  const [opened, formats] = await Promise.all([get(path), get("v1/formats")]);
  const [state, trouble, outcome] = [html("div"), html("div"), html("div")];
  const tools = html("div", { class: "tools" });
  const browser = results(opened, query);

  const order = (text, route, then = draw) => {
    const run = async () => then(await call("POST", `${path}/${route}`));
    return action(text, outcome, "Working…", run, { "data-key": `order-${route}` });
  };
  const open = (job) => (location.hash = `#/jobs/${job.id}`);
  async function erase() {
    if (!confirm("Delete this job, with its results, corrections and samples?")) return;
    await call("DELETE", path);
    location.hash = "#/jobs";
  }

  const drawTools = whenChanged(({ isOver, isPartial, hasFailures, hasLostModel }) =>
    redraw(
      tools,
      !isOver && order("Cancel job", "cancel"),
      isOver && (isPartial || hasFailures) && order(isPartial ? "Resume" : "Retry failed", "retry"),
      hasLostModel && order("Relabel", "relabel", open),
      action("Delete job", outcome, "Deleting…", erase, { "data-key": "order-delete" }),
    ),
  );
  const draw = whenChanged((job) => {
    const isPartial = job.done + job.failed < job.total;
    const hint = html("p", { class: "hint" }, "A download has only the documents finished so far.");
    redraw(state, progress(job), isPartial && hint);
    drawTools({
      isOver: hasEnded(job),
      isPartial,
      hasFailures: job.failed > 0,
      hasLostModel: job.model_changed,
    });
  });

  const read = opened.read.map((line) => html("p", { class: "hint" }, inMenus(line)));
  const actions = html("div", { class: "row downloads" }, downloads(opened, formats, outcome), tools);
  root.append(
    html(
      "h1",
      {},
      opened.name || id,
      runNotes(opened).map((note) => [" ", badge(note)]),
    ),
    html("section", { class: "card" }, read, state, trouble, actions, outcome),
    html("p", { class: "card" }, html("a", { href: `#/jobs/${id}/claims` }, "Claims: who says what about whom")),
    samples(opened),
    browser.element,
  );
  draw(opened);
  await poll(signal, trouble, async () => {
    const job = await get(path);
    draw(job);
    return (await browser.refresh()) || !hasEnded(job);
  });
}
