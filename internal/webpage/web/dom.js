// DOM construction. Strings become text nodes, and are never parsed as markup.

/** @typedef {Node | string | false | undefined} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | undefined>} attributes
 * @param {...Content} children
 */
function element(tag, attributes, ...children) {
  return initializeElement(document.createElement(tag), attributes, children);
}

/**
 * @template {Element} Created
 * @param {Created} created
 * @param {Record<string, string | undefined>} attributes
 * @param {Content[]} children
 */
function initializeElement(created, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) created.setAttribute(name, value);
  }
  setChildren(created, ...children);
  return created;
}

/**
 * @param {Element} parent
 * @param {...Content} children
 */
function setChildren(parent, ...children) {
  parent.replaceChildren(
    ...children.flatMap((child) => (typeof child === "string" ? escapeInvisible(child) : child) || []),
  );
}

/**
 * Writes control and format characters as escapes, so that a name cannot hide or reorder text.
 * @param {string} text
 */
function escapeInvisible(text) {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/**
 * @param {string} classes
 * @param {...Content} children
 */
function div(classes, ...children) {
  return element("div", { class: classes }, ...children);
}

/**
 * @param {string} classes
 * @param {...Content} children
 */
function span(classes, ...children) {
  return element("span", { class: classes }, ...children);
}

/**
 * @param {string} classes
 * @param {...Content} children
 */
function paragraph(classes, ...children) {
  return element("p", { class: classes }, ...children);
}

/** @param {string} id */
function getElementById(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Splits a qualified name into text nodes, between which a line may break.
 * @param {string} name
 */
function splitAtSeparators(name) {
  const parts = name.split(/(?<=\w[./]|\()(?=[^\d\s)])|(?<=\w)(?=\$)/);
  return parts.flatMap((part, i) => (i > 0 ? [element("wbr", {}), part] : part));
}

/** @param {...(Element | undefined)} candidates */
function focusFirstVisible(...candidates) {
  const visible = candidates.find((candidate) => candidate?.checkVisibility());
  /** @type {HTMLElement | undefined} */ (visible)?.focus();
}

/** @param {string} id of an element that holds gzip in base64 */
function decompressElement(id) {
  const binary = atob(getElementById(id).textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
