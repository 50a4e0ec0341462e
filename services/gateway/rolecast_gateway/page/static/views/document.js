// Review one document of a job.

import { html } from "../dom.js";
import { lastShown } from "../parts/results.js";
import { showReview } from "../parts/review.js";

export async function documentView({ root, signal }, job, position) {
  const shown = html("div");
  root.append(
    html("a", { href: lastShown.get(job) ?? `#/jobs/${job}` }, "← Back to the results"),
    html("h1", { class: "unseen" }, "Review a document"),
    shown,
  );
  await showReview(shown, { job, position: Number(position) }, signal);
}
