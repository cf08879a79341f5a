// Python, in a worker that starts when it is first asked for. It does one thing at a time.

import { HOME } from "./dom.js";
import { hideStatus, showStatus } from "./status.js";

const QUIET = 400; // milliseconds of work that pass without a word
const GRACE = 2000; // for Python to heed a Stop, before it is ended and started afresh
const FROM_A_FILE =
  "Python cannot start in a page opened from a file. The recordings still work. " +
  "To run code, serve the book's folder, with “make serve” or “python -m http.server”.";

export const canRun = location.protocol !== "file:";
// It announces each message from Python by its kind, and "restart" when all is forgotten.
export const python = new EventTarget();

let worker, isReady, current, timer;
const waiting = [];

// Resolves to true if the request succeeded.
export function ask(request, buffers = []) {
  return new Promise((resolve) => {
    waiting.push({ request, buffers, resolve });
    next();
  });
}

function next() {
  if (current) return;
  if (!waiting.length) return hideStatus();
  if (!canRun) {
    abandon();
    return showStatus(FROM_A_FILE, { Close: hideStatus });
  }
  if (!worker) start();
  if (!isReady) return;
  current = waiting.shift();
  // Python stops when it finds this address revoked: see worker.js.
  current.licence = URL.createObjectURL(new Blob(["go"]));
  const { request, buffers, licence } = current;
  worker.postMessage({ request: JSON.stringify(request), buffers, licence });
  timer = setTimeout(() => showStatus("Python is working…", { Stop: stop }), QUIET);
}

function start() {
  showStatus("Loading Python…", { Cancel: stop }, 0);
  worker = new Worker(new URL(WORKER, HOME), { type: "module" });
  worker.onmessage = ({ data }) => hear(typeof data === "string" ? JSON.parse(data) : data);
  worker.onerror = (event) => fail(event.message ?? "its script did not arrive");
}

function hear(message) {
  const share = message.total ? message.done / message.total : undefined;
  switch (message.kind) {
    case "loading":
      return showStatus(share < 1 ? "Downloading Python…" : "Starting Python…", { Cancel: stop }, share);
    case "ready":
      isReady = true;
      return next();
    case "progress":
      if (!current.stopping) clearTimeout(timer);
      return showStatus(`Python is working: ${message.text}`, { Stop: stop }, share);
    case "done":
      finish(message.ok);
      return next();
    case "failed":
      return fail(message.reason);
    default:
      python.dispatchEvent(new CustomEvent(message.kind, { detail: message }));
  }
}

function finish(ok) {
  clearTimeout(timer);
  if (!current) return;
  URL.revokeObjectURL(current.licence);
  current.resolve(ok);
  current = null;
}

function abandon() {
  for (const { resolve } of waiting.splice(0)) resolve(false);
}

function end() {
  worker?.terminate();
  worker = isReady = null;
  finish(false);
  python.dispatchEvent(new Event("restart"));
}

function fail(reason) {
  const wasRunning = isReady;
  end();
  hideStatus();
  if (wasRunning) {
    abandon();
    const text = `Python crashed (${reason}). Your code is safe, and the next Run starts it afresh.`;
    return showStatus(text, { Close: hideStatus });
  }
  const text = `Python did not load (${reason}). The recordings still work. Check your connection.`;
  showStatus(text, { "Try again": next, Close: stop });
}

// Stop what is running, and drop what waits.
export function stop() {
  abandon();
  if (!current) {
    if (!isReady) end();
    return hideStatus();
  }
  if (current.stopping) return;
  current.stopping = true;
  URL.revokeObjectURL(current.licence);
  clearTimeout(timer);
  timer = setTimeout(() => {
    hear({ kind: "output", area: current.request.area, bundle: { error: "Stopped. Python will start afresh." } });
    end();
    next();
  }, GRACE);
}
