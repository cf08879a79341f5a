// Starts Pyodide, and hands the page's requests to python/page/kernel.py.

import { install } from "./install.js";
import { fetchNow, fetchPacks } from "./packs.js";

const CHECK = 150; // milliseconds between looks at the licence to run
const SKIP = 4; // Python polls so often that reading the clock each time would slow it
const SIGINT = 2;
const STEPS = 20;
let licence, kernel, pyodide, lastStep;
let due = 0;
let polls = 0;

const script = (bytes) => URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));

// Python polls this for signals. Shared memory would need special headers from the site,
// so the page revokes a blob's address instead, which we can notice without a pause.
const signals = {
  get 0() {
    if (!licence || ++polls % SKIP !== 0 || Date.now() < due) return 0;
    due = Date.now() + CHECK;
    try {
      fetchNow(licence);
      return 0;
    } catch {
      licence = null;
      return SIGINT;
    }
  },
  set 0(_) {},
};

function addLibrary(name) {
  try {
    pyodide.FS.writeFile(`/libraries/${name}.zip`, fetchNow(LIBRARIES[name]));
    return "";
  } catch (error) {
    return error.message;
  }
}

// Each report repaints the page, so there is one for each step of the bar and no more.
function reportLoading(done, total) {
  const step = Math.floor((STEPS * done) / total);
  if (step === lastStep) return;
  lastStep = step;
  postMessage({ kind: "loading", done: step, total: STEPS });
}

// No function made in here may outlive it, or the packs would stay in memory.
async function load() {
  const packs = await fetchPacks(PACKS, reportLoading);
  // Pyodide asks for its own files by name, and we have them already.
  const own = { "pyodide.asm.wasm": packs.wasm, "python_stdlib.zip": packs.stdlib };
  const realFetch = fetch;
  self.fetch = async (url) =>
    new Response(own[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const { loadPyodide } = await import(script(packs.loader));
  const { default: createPyodideModule } = await import(script(packs.module));
  const indexURL = new URL(".", location.href).href;
  pyodide = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: LOCK });
  self.fetch = realFetch;
  for (const name of ["wheels", "book"]) install(packs[name], pyodide.FS);
}

async function start() {
  await load();
  pyodide.FS.mkdir("/libraries");
  pyodide.FS.chdir("/book");
  kernel = pyodide.pyimport("page.kernel");
  pyodide.pyimport("page.packs").offer(Object.keys(LIBRARIES), addLibrary);
  kernel.start((text) => postMessage(text));
  pyodide.setInterruptBuffer(signals);
}

function answer({ data }) {
  licence = data.licence;
  due = Date.now() + CHECK;
  let ok = false;
  try {
    ok = kernel.answer(data.request, pyodide.toPy(data.buffers));
  } catch (error) {
    // A Stop may land just outside the cell. Anything else leaves Python in no state to go on.
    if (error.type !== "KeyboardInterrupt") return fail(error);
  } finally {
    licence = null;
  }
  postMessage({ kind: "done", ok });
}

function fail(error) {
  postMessage({ kind: "failed", reason: String(error.message ?? error).trim().split("\n").pop() });
}

onmessage = answer;
start().then(() => postMessage({ kind: "ready" }), fail);
