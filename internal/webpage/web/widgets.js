// Formatting, and the widgets that several views share.

const numberFormat = new Intl.NumberFormat("en");

/** @param {number} n */
function formatNumber(n) {
  return numberFormat.format(n);
}

/**
 * @param {number} n
 * @param {string} one
 */
function pluralize(n, one, many = `${one}s`) {
  return `${formatNumber(n)} ${n === 1 ? one : many}`;
}

/**
 * Formats fraction as a percentage, never rounding to 0% or 100%.
 * @param {number} fraction
 */
function formatPercent(fraction) {
  if (fraction > 0 && fraction < 0.01) return "<1%";
  return `${fraction < 1 ? Math.min(99, Math.round(100 * fraction)) : 100}%`;
}

/**
 * Omits the packages of the parameter and return types of a method.
 * @param {string} name
 */
function shortenParameters(name) {
  return name.replace(/\(.*/s, (types) => types.replace(/(?<=[(:\s])[^(,:\s]*\./g, ""));
}

/**
 * Returns the form in which names are searched, where Map$Entry, Map.Entry and
 * Map#entry are equal.
 * @param {string} name
 */
function normalizeName(name) {
  return name.toLowerCase().replace(/::|[$#/]/g, ".");
}

/**
 * @param {number} fraction
 * @param {string} colorClass
 */
function renderBar(fraction, colorClass = "") {
  const filled = span(`filled ${colorClass}`);
  filled.style.width = fraction > 0 ? `max(2px, ${100 * fraction}%)` : "0";
  return element("span", { class: "bar", "aria-hidden": "true" }, filled);
}

/**
 * Renders a group of toggle buttons, of which exactly one is pressed.
 * @param {string} label
 * @param {Record<string, string>} choices labels by value
 * @param {string} selectedValue
 * @param {(value: string) => void} onSelect
 */
function renderToggleGroup(label, choices, selectedValue, onSelect) {
  const buttons = Object.entries(choices).map(([value, text]) => {
    const button = element("button", { type: "button", value, "aria-pressed": String(value === selectedValue) }, text);
    button.onclick = () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      onSelect(value);
    };
    return button;
  });
  return element("div", { class: "choice", role: "group", "aria-label": label }, ...buttons);
}

/**
 * @param {string} text
 * @param {string} classes
 * @param {() => void} onClick
 */
function renderButton(text, classes, onClick) {
  const button = element("button", { type: "button", class: classes }, text);
  button.onclick = onClick;
  return button;
}

/**
 * Renders the first items, and a button that adds more.
 * @template Item
 * @param {string} classes
 * @param {Item[]} items
 * @param {number} initialCount
 * @param {(item: Item) => HTMLElement} renderItem
 */
function renderIncrementally(classes, items, initialCount, renderItem) {
  const step = 100;
  const container = div(classes, ...items.slice(0, initialCount).map(renderItem));
  const more = renderButton("", "more", () => {
    const added = items.slice(container.childElementCount, container.childElementCount + step).map(renderItem);
    container.append(...added);
    (added[0].querySelector(/** @type {"a"} */ ("a, summary")) ?? added[0]).focus();
    updateButton();
  });
  updateButton();
  return div("", container, more);

  function updateButton() {
    const remainingCount = items.length - container.childElementCount;
    more.hidden = remainingCount === 0;
    more.textContent = `Show more (${formatNumber(remainingCount)} left)`;
  }
}

/**
 * Renders a scrolling view of tiles and cards.
 * @param {string} heading
 * @param {...Content} content
 */
function renderDocument(heading, ...content) {
  return element("div", { class: "document", tabindex: "-1" }, div("column", element("h1", {}, heading), ...content));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} href of the view that lists what the tile counts
 * @param {...Content} captions
 */
function renderTile(label, value, href, ...captions) {
  const figure = href ? element("a", { class: "figure", href }, value) : div("figure", value);
  return div("tile", div("label", label), figure, div("caption", ...captions));
}

/**
 * @param {string} title
 * @param {Content} action
 * @param {...Content} body
 */
function renderCard(title, action, ...body) {
  return element("section", { class: "card" }, div("top", element("h2", {}, title), action), ...body);
}

/**
 * Renders a section of the side panel.
 * @param {string} heading
 * @param {...Content} content
 */
function renderSection(heading, ...content) {
  return element("section", {}, element("h3", {}, heading), ...content);
}
