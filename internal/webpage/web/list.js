const rowsPerChunk = 48;

/**
 * A list with a cursor. It renders a chunk of rows when that nears the viewport, and until then reserves an estimated
 * height for it. Rows may therefore wrap, and need no truncation.
 * @template Row
 */
class List {
  /**
   * @param {object} options
   * @param {"tree" | "listbox"} options.role
   * @param {string} options.label
   * @param {number} options.rowHeight the estimate, in pixels
   * @param {(row: Row) => HTMLElement} options.renderRow
   * @param {() => Content} options.renderEmpty
   * @param {(row: Row) => void} options.open on a click or Enter
   * @param {(row: Row) => void} options.select when the cursor moves
   */
  constructor(options) {
    this.options = options;
    /** @type {Row[]} */
    this.rows = [];
    this.cursor = -1;
    /** @type {HTMLElement[]} */
    this.chunks = [];
    this.element = element("div", { class: "list", role: options.role, "aria-label": options.label, tabindex: "0" });
    this.element.addEventListener("keydown", (event) => this.handleKeyDown(event));
    this.observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          if (isIntersecting) this.renderChunk(this.chunks.indexOf(/** @type {HTMLElement} */ (target)));
        }
      },
      { root: this.element, rootMargin: "100% 0px" },
    );
    // This also runs when the list is attached or unhidden.
    new ResizeObserver(() => this.revealCursor()).observe(this.element);
  }

  /**
   * Replaces the rows, and scrolls to the cursor or else to the top.
   * @param {Row[]} rows
   * @param {number} cursor or -1
   */
  setRows(rows, cursor) {
    this.rows = rows;
    this.observer.disconnect();
    this.chunks = [];
    const fragment = new DocumentFragment();
    for (let start = 0; start < rows.length; start += rowsPerChunk) {
      const chunk = element("div", { role: "presentation" });
      chunk.style.height = `${Math.min(rowsPerChunk, rows.length - start) * this.options.rowHeight}px`;
      this.observer.observe(chunk);
      this.chunks.push(chunk);
      fragment.append(chunk);
    }
    setChildren(this.element, rows.length > 0 ? fragment : div("empty", this.options.renderEmpty()));
    this.element.scrollTop = 0;
    this.setCursor(cursor);
    this.revealCursor();
  }

  /**
   * Replaces the rows after the cursor, which keeps its position on the screen.
   * @param {Row[]} rows
   */
  updateRows(rows) {
    const getTop = () => this.getRowElement(this.cursor)?.getBoundingClientRect().top ?? 0;
    const top = getTop();
    this.setRows(rows, this.cursor);
    this.element.scrollTop += getTop() - top;
  }

  /** @param {number} chunkIndex */
  renderChunk(chunkIndex) {
    const chunk = this.chunks[chunkIndex];
    if (!chunk || chunk.hasChildNodes()) return;
    const start = chunkIndex * rowsPerChunk;
    chunk.append(...this.rows.slice(start, start + rowsPerChunk).map((row, i) => this.renderRow(row, start + i)));
    chunk.style.height = "";
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  renderRow(row, index) {
    const line = this.options.renderRow(row);
    line.id = `row-${index}`;
    line.role = this.options.role === "tree" ? "treeitem" : "option";
    line.ariaSelected = "false";
    line.tabIndex = -1;
    line.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return; // let the browser open the link in a new tab
      event.preventDefault();
      this.element.focus();
      this.moveTo(index);
      this.options.open(row);
    };
    return line;
  }

  /**
   * @param {number} index
   * @returns {Element | undefined}
   */
  getRowElement(index) {
    return this.chunks[Math.floor(index / rowsPerChunk)]?.children[index % rowsPerChunk];
  }

  /** @param {number} index or -1 */
  setCursor(index) {
    this.getRowElement(this.cursor)?.setAttribute("aria-selected", "false");
    this.cursor = index;
    // The adjacent chunks must have their final height before the list scrolls.
    for (const offset of [-1, 0, 1]) this.renderChunk(Math.floor(index / rowsPerChunk) + offset);
    const line = this.getRowElement(index);
    line?.setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", line?.id ?? "");
  }

  /** @param {number} index */
  moveTo(index) {
    if (this.rows.length === 0) return;
    this.setCursor(Math.max(0, Math.min(index, this.rows.length - 1)));
    this.options.select(this.rows[this.cursor]);
    this.getRowElement(this.cursor)?.scrollIntoView({ block: "nearest" });
  }

  /** Scrolls the cursor to the middle, unless it is visible. */
  revealCursor() {
    const row = this.getRowElement(this.cursor)?.getBoundingClientRect();
    if (!row) return;
    const list = this.element.getBoundingClientRect();
    if (row.top < list.top - 1 || row.bottom > list.bottom + 1)
      this.element.scrollTop += row.top - list.top - Math.max(0, list.height - row.height) / 2;
  }

  selectFirst() {
    this.element.focus();
    if (this.cursor < 0) this.moveTo(0);
  }

  /** @param {KeyboardEvent} event */
  handleKeyDown(event) {
    const page = Math.floor(this.element.clientHeight / this.options.rowHeight);
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const step = steps[event.key];
    if (step) this.moveTo(this.cursor + step);
    else if ((event.key === "Enter" || event.key === " ") && this.cursor >= 0)
      this.options.open(this.rows[this.cursor]);
    else return;
    event.preventDefault();
  }
}
