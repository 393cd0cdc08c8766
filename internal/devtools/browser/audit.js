// Finds the defects that Tab.AssertReadable reports.

function listDefects() {
  const defects = performance.getEntriesByType("resource").map(({ name }) => `request for ${name}`);
  if (document.querySelector("img, main b")) defects.push("text was parsed as markup");
  if (document.documentElement.scrollWidth > innerWidth) defects.push("the page scrolls horizontally");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    const parent = text.parentElement;
    if (!parent?.closest("main") || !parent.checkVisibility() || !text.textContent?.trim()) continue;
    if (isClipped(text, parent)) defects.push(`"${text.textContent}" is clipped`);
    const contrast = computeContrast(parent);
    if (contrast < 4.5) defects.push(`"${text.textContent}" has the contrast ${contrast.toFixed(2)}`);
  }
  return defects;
}

/**
 * Reports whether text extends horizontally beyond its nearest block.
 * @param {Node} text
 * @param {Element} parent
 */
function isClipped(text, parent) {
  let block = parent;
  while (getComputedStyle(block).display === "inline" && block.parentElement) block = block.parentElement;
  const range = new Range();
  range.selectNode(text);
  return range.getBoundingClientRect().right > Math.min(innerWidth, block.getBoundingClientRect().right) + 1;
}

const pixel = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);

/**
 * Returns the WCAG 2 contrast ratio between the text of an element and the composite of the backgrounds under it.
 * @param {Element} target
 */
function computeContrast(target) {
  const backgrounds = [];
  for (let at = /** @type {Element | null} */ (target); at; at = at.parentElement)
    backgrounds.unshift(getComputedStyle(at).backgroundColor);
  const luminances = [backgrounds, [getComputedStyle(target).color]].map(computeLuminance);
  return (Math.max(...luminances) + 0.05) / (Math.min(...luminances) + 0.05);
}

/** @param {string[]} colors painted in order */
function computeLuminance(colors) {
  for (const color of colors) {
    pixel.fillStyle = color;
    pixel.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data]
    .map((channel) => channel / 255)
    .map((channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
