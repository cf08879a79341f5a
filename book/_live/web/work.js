// The reader's work, kept in their browser: one entry for each cell, answer or tick.

import { hideStatus, showStatus } from "./status.js";

const FORMAT = 1;
const PREFIX = "golearn:";
const unsaved = new Map(); // what the browser would not keep lasts until the page closes

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    const entry = JSON.parse(localStorage.getItem(PREFIX + name));
    return entry?.format === FORMAT ? entry.value : undefined;
  } catch {
    return undefined;
  }
}

// Without a value, it forgets.
export function keep(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, value }));
    unsaved.delete(name);
  } catch {
    const warning = "This browser will not keep your work. Download the chapter before you leave.";
    if (!unsaved.size) showStatus(warning, { Close: hideStatus });
    unsaved.set(name, value);
  }
}
