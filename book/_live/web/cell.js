// One code cell: its editor, its buttons and its output.

import { drawWidget } from "./controls.js";
import { button, make } from "./dom.js";
import { loadEditor } from "./lazily.js";
import { models } from "./models.js";
import { Area } from "./outputs.js";
import { ask, stop } from "./python.js";
import { hideStatus, showStatus } from "./status.js";
import { keep, recall } from "./work.js";

const NEEDS_JUPYTER = "This cell needs Jupyter, so its output here is stored.";
let runs = 0;

// How far into the text of `element` a click fell.
function offsetOf(event, element) {
  const caret = document.caretPositionFromPoint?.(event.clientX, event.clientY);
  if (!caret || !element.contains(caret.offsetNode)) return null;
  const range = new Range();
  range.setStart(element, 0);
  range.setEnd(caret.offsetNode, caret.offset);
  return range.toString().length;
}

// It announces "ran" after each run.
export class Cell extends EventTarget {
  // `facts` come from _ext/live.py. `cells` lists all of the page's, in order.
  constructor(facts, element, cells) {
    super();
    Object.assign(this, { facts, element, cells });
    this.source = recall(`cell:${facts.id}`) ?? facts.source;
    this.input = element.querySelector(".cell_input") ?? make("div.cell_input", {}, make("pre"));
    this.output = element.querySelector(".cell_output") ?? make("div.cell_output");
    this.stored = [...this.output.childNodes];
    if (facts.needsJupyter) this.input.after(make("p.gl-live-note", {}, NEEDS_JUPYTER));
    else this.#furnish();
  }

  get isEdited() {
    return this.source !== this.facts.source;
  }

  #furnish() {
    const listing = this.input.querySelector("pre");
    if (this.isEdited || this.facts.folded) listing.textContent = this.source || " ";
    this.input.onclick = (event) => {
      const isSelecting = !getSelection().isCollapsed || event.target.closest("button");
      if (!this.editor && !isSelecting) this.edit(offsetOf(event, listing));
    };
    const key = (label, name) => button(label, () => this.#press(name));
    this.keys = make("span", { hidden: true }, key("Indent", "indent"), key("Outdent", "outdent"), key("Undo", "undo"));
    this.buttons = {
      run: button("Run", () => this.run()),
      stop: button("Stop", stop),
      edit: button("Edit", () => this.edit()),
      reset: button("Reset", () => this.reset()),
    };
    this.note = make("span.gl-live-note", { role: "status" });
    const bar = make("div.gl-live-bar", {}, ...Object.values(this.buttons), this.keys, this.note);
    if (this.facts.folded) {
      this.fold = make("details.gl-live-fold", { open: this.isEdited }, make("summary", {}, this.facts.folded), this.input, bar);
      this.element.prepend(this.fold);
    } else this.input.after(bar);
    if (!this.output.isConnected) this.element.append(this.output);
    this.#refresh();
  }

  #press(name) {
    this.editor[name]();
    this.editor.focus();
  }

  #refresh() {
    const { run, stop, edit, reset } = this.buttons;
    run.ariaDisabled = String(Boolean(this.isRunning));
    stop.hidden = !this.isRunning;
    edit.hidden = Boolean(this.editor);
    reset.hidden = !this.isEdited && !this.shown;
    this.keys.hidden = !this.editor;
    const isStale = this.source !== (this.shown?.source ?? this.facts.source) && this.output.hasChildNodes();
    this.output.classList.toggle("gl-live-stale", isStale);
    this.note.textContent = isStale ? "Changed: run it to see." : "";
  }

  async edit(offset) {
    const tools = await loadEditor().catch((error) => showStatus(error.message, { Close: hideStatus }));
    if (!tools) return;
    if (!this.editor) {
      this.input.replaceChildren();
      const [onChange, onRun] = [(source) => this.#changed(source), () => this.run()];
      this.editor = tools.createEditor({ parent: this.input, source: this.source, onChange, onRun });
    }
    this.#refresh();
    this.editor.focus(offset);
  }

  #changed(source) {
    this.source = source;
    keep(`cell:${this.facts.id}`, this.isEdited ? source : undefined);
    this.#refresh();
  }

  async reset() {
    if (this.isEdited) await this.edit(); // in the editor, Undo brings the reader's code back
    this.editor?.replace(this.facts.source);
    this.shown = null;
    this.output.replaceChildren(...this.stored);
    this.#refresh();
  }

  // The cells that this one may draw on, and last itself. Only a solution sees solutions.
  #script(asPrinted) {
    const earlier = this.cells.slice(0, this.cells.indexOf(this));
    const isSeen = ({ facts }) => (!facts.solution || this.facts.solution) && !facts.scratch && !facts.needsJupyter;
    const seen = earlier.filter(isSeen);
    return [...seen, this].map(({ facts, source }) => ({ id: facts.id, source: asPrinted ? facts.source : source }));
  }

  // Run the code into a new area. `early` shows the area as it fills.
  async compute({ asPrinted = false, early = false }) {
    const name = `run ${++runs}`;
    const cells = this.#script(asPrinted);
    const area = new Area(name, (widget) => this.#adopt(widget, name));
    area.source = cells.at(-1).source;
    if (early) new MutationObserver((_, watcher) => (watcher.disconnect(), this.show(area))).observe(area.element, { childList: true });
    this.isRunning = true;
    this.#refresh();
    area.ok = await ask({ cells, area: name });
    this.isRunning = false;
    this.#refresh();
    return area;
  }

  // A widget's errors go under this cell. If Python has restarted, a touch runs the cell again.
  #adopt(widget, area) {
    for (const model of models.get(widget)?.family ?? []) Object.assign(model, { area, revive: (data) => this.#revive(data) });
    return drawWidget(widget);
  }

  #revive(data) {
    const isOnlyStepping = data.method === "update" && "frame" in data.state;
    if (!isOnlyStepping) this.run();
  }

  show(area) {
    this.shown = area;
    if (!area.element.isConnected) this.output.replaceChildren(area.element);
    this.#refresh();
  }

  async run() {
    if (this.isRunning) return;
    const area = await this.compute({ early: true });
    if (area.ok) this.show(area);
    this.dispatchEvent(new CustomEvent("ran", { detail: area }));
  }
}
