// Spares axe from judging the same thing again and again. `make verify` does without.
() => {
  // Half of a page's elements are tokens of highlighted code. In each block, keep the
  // longest of each class, and turn the others into plain text.
  for (const block of document.querySelectorAll(".highlight pre")) {
    const tokens = [...block.querySelectorAll(":scope > span[class]:not(:has(*))")];
    tokens.sort((a, b) => b.textContent.length - a.textContent.length);
    const kept = new Set();
    for (const token of tokens) {
      const bare = token.cloneNode().outerHTML;
      if (kept.has(bare)) token.replaceWith(token.textContent);
      kept.add(bare);
    }
    block.normalize();
  }

  // Finding what lies behind a text is slow. So once one has enough contrast, so has
  // another if it, and all that it lies within, are painted the same way.
  const LAYER = [
    "background-color", "background-image", "opacity", "mix-blend-mode", "position",
  ];
  const TEXT = [
    "color", "-webkit-text-fill-color", "-webkit-text-stroke", "text-shadow",
    "font-size", "font-weight",
  ];
  const passed = new Set();

  function styles(element, names) {
    const style = getComputedStyle(element);
    return names.map((name) => style.getPropertyValue(name));
  }

  function look(element) {
    const parts = [axe.commons.dom.isVisibleOnScreen(element), styles(element, TEXT)];
    for (let layer = element; layer; layer = layer.parentElement) {
      parts.push(layer.localName, styles(layer, LAYER));
    }
    return parts.join();
  }

  const judge = axe._audit.checks["color-contrast"].evaluate;

  function evaluate(element, ...rest) {
    // In a widget or a drawing, a text may lie on something that is not its parent.
    if (element.closest(".gl-widget, svg")) return judge.call(this, element, ...rest);
    const key = look(element);
    if (passed.has(key)) return true;
    const verdict = judge.call(this, element, ...rest);
    if (verdict === true) passed.add(key);
    return verdict;
  }

  axe.configure({ checks: [{ id: "color-contrast", evaluate }] });
};
