// Talks to the gateway, and asks for the API key when the gateway does.

import { askForKey } from "./parts/key.js";

const KEY = "rolecast-api-key";

export class Problem extends Error {
  constructor(status, detail, code) {
    super(detail);
    Object.assign(this, { status, code });
  }

  /** Whether the same request can succeed once the gateway is ready. */
  get isOutage() {
    return this.status === 503 || this.status === 0;
  }
}

const unreachable = () => new Problem(0, "The server does not answer. Is Rolecast still running?");

function headers() {
  const key = sessionStorage.getItem(KEY);
  return key ? { Authorization: `Bearer ${key}` } : {};
}

async function send(attempt) {
  for (;;) {
    const response = await attempt().catch(() => Promise.reject(unreachable()));
    if (response.ok) return response;
    if (response.status !== 401) {
      const { detail, code } = await response.json().catch(() => ({}));
      throw new Problem(response.status, detail ?? `The server answered ${response.status}.`, code);
    }
    const key = await askForKey(sessionStorage.getItem(KEY) !== null);
    if (key === null) throw new Problem(401, "This server needs an API key.");
    sessionStorage.setItem(KEY, key);
  }
}

export async function call(method, path, body) {
  const type = body === undefined ? {} : { "Content-Type": "application/json" };
  const response = await send(() =>
    fetch(path, { method, headers: { ...headers(), ...type }, body: JSON.stringify(body) }),
  );
  return response.status === 204 ? null : response.json();
}

export const get = (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);

/** Posts a form. Unlike fetch, XMLHttpRequest tells how much has been sent. */
export async function upload(path, form, onProgress) {
  const attempt = () =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", path);
      for (const header of Object.entries(headers())) request.setRequestHeader(...header);
      request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
      request.onload = () => resolve(new Response(request.response, { status: request.status }));
      request.onerror = reject;
      request.send(form);
    });
  return (await send(attempt)).json();
}

/**
 * A link streams to disk, but shows no refusal and cannot carry the key. So the file's start is fetched first,
 * and with a key the rest too. `whyEmpty` is thrown for a file with nothing in it.
 */
export async function download(path, name, whyEmpty = "There is nothing to download.") {
  const response = await send(() => fetch(path, { headers: headers() }));
  const link = Object.assign(document.createElement("a"), { href: path, download: name });
  if (sessionStorage.getItem(KEY)) {
    const file = await response.blob().catch(() => Promise.reject(unreachable()));
    if (!file.size) throw new Error(whyEmpty);
    link.href = URL.createObjectURL(file);
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
  } else {
    const reader = response.body.getReader();
    if ((await reader.read()).done) throw new Error(whyEmpty);
    reader.cancel();
  }
  link.click();
}

export const NO_CORRECTIONS =
  "There is nothing to export: no correction is saved, apart from any of sentences that were drawn in a sample.";
