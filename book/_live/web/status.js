// The bar at the foot of the screen, which says what Python is doing.

import { button, make } from "./dom.js";

const words = make("span", { role: "status" });
const meter = make("progress", { ariaLabel: "Progress" });
const actions = make("span");
const bar = make("div.gl-live-status", { hidden: true, role: "region", ariaLabel: "Python" }, words, meter, actions);

// `share`, if known, runs from 0 to 1. An endlessly moving meter would take time from Python.
export function showStatus(text, buttons, share) {
  if (!bar.isConnected) document.body.append(bar);
  bar.hidden = false;
  if (words.textContent !== text) words.textContent = text;
  meter.hidden = share === undefined;
  meter.value = share ?? 0;
  // A button that is replaced under the finger would miss its tap.
  if (actions.textContent !== Object.keys(buttons).join("")) {
    actions.replaceChildren(...Object.entries(buttons).map(([label, act]) => button(label, act)));
  }
}

export function hideStatus() {
  bar.hidden = true;
  actions.replaceChildren();
}
