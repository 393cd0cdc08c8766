// The tree from package to class to member to application.

/**
 * @typedef {object} TreeRow
 * @property {Api | Application} item
 * @property {string} key the path of names from the root. A search may show one item in several rows.
 * @property {TreeRow} [parent]
 * @property {number} depth
 * @property {boolean} expanded
 */

/** The rows and the cursor are a function of the query and the route. */
class Tree {
  /**
   * @param {Survey} survey
   * @param {Route} route
   * @param {(api: Api | undefined) => void} onSelect
   * @param {() => Content} renderEmpty
   */
  constructor(survey, route, onSelect, renderEmpty) {
    this.survey = survey;
    this.route = route;
    this.onSelect = onSelect;
    /** @type {Query | undefined} */
    this.query = undefined;
    /** @type {List<TreeRow>} */
    this.list = new List({
      role: "tree",
      label: "APIs",
      rowHeight: 30,
      renderRow: (row) => this.renderRow(row),
      renderEmpty,
      open: (row) => this.open(row),
      select: (row) => this.select(row),
    });
    this.list.element.addEventListener("keydown", (event) => this.handleKeyDown(event));
  }

  /**
   * Shows a query's result, expanded down to the selected API. It clears a selection that is not in the result.
   * @param {Query} query
   */
  show(query) {
    this.query = query;
    const selected = this.survey.findApi(this.route.at);
    let rows = this.buildRows();
    if (selected && query.visible[selected.index] && !rows.some((row) => row.item === selected)) {
      this.expandAncestors(selected);
      rows = this.buildRows();
    }
    const { row: key } = this.route;
    const cursor = rows.findIndex((row) => (key ? row.key === key : row.item === selected));
    this.list.setRows(rows, cursor);
    this.select(rows[cursor]);
  }

  /** @param {TreeRow | undefined} row */
  select(row) {
    const api = [row?.item, row?.parent?.item].find((item) => item instanceof Api);
    const isImplied = row === this.list.rows.find(({ item }) => item === api);
    updateRoute(this.route, { at: api?.fullName ?? "", row: isImplied ? "" : row?.key });
    this.onSelect(api);
  }

  /** @param {Api} api */
  expandAncestors(api) {
    const lineage = [api.parent?.parent, api.parent].flatMap((ancestor) => ancestor ?? []);
    const rootIndex = lineage.findLastIndex((ancestor) => this.query?.roots.includes(ancestor));
    let key = "";
    for (const ancestor of rootIndex < 0 ? [] : lineage.slice(rootIndex)) {
      key = formatRowKey(ancestor, key);
      this.setExpanded(key, ancestor, true);
    }
  }

  /** @param {Api} api */
  isExpandedByDefault(api) {
    if (!this.query || api.isMember) return false;
    const { roots, isSearch, total } = this.query;
    return (roots.length === 1 && roots[0] === api) || (!isSearch && total.classes + total.members <= 100);
  }

  /**
   * Records the state of a row if it is not the default. Collapsing a row resets its descendants.
   * @param {string} key
   * @param {Api} api
   * @param {boolean} expanded
   */
  setExpanded(key, api, expanded) {
    const isRetained = (/** @type {string} */ other) => other !== key && (expanded || !other.startsWith(`${key}/`));
    const open = this.route.open.filter(isRetained);
    const closed = this.route.closed.filter(isRetained);
    if (expanded !== this.isExpandedByDefault(api)) (expanded ? open : closed).push(key);
    updateRoute(this.route, { open, closed });
  }

  buildRows() {
    const { open, closed } = this.route;
    /** @type {TreeRow[]} */
    const rows = [];
    /** @type {(items: (Api | Application)[], parent?: TreeRow) => void} */
    const appendRows = (items, parent) => {
      for (const item of items) {
        const key = formatRowKey(item, parent?.key);
        const expanded =
          item instanceof Api && (this.isExpandedByDefault(item) ? !closed.includes(key) : open.includes(key));
        const row = { item, key, parent, depth: parent ? parent.depth + 1 : 0, expanded };
        rows.push(row);
        if (expanded) appendRows(this.getChildren(item), row);
      }
    };
    appendRows(this.query?.roots ?? []);
    return rows;
  }

  /**
   * @param {Api} api
   * @returns {(Api | Application)[]}
   */
  getChildren(api) {
    if (!api.isMember) return this.query?.filterAndSort(api.children) ?? [];
    return this.survey.sets.listMembers(api.users).map((i) => this.survey.applications[i]);
  }

  /** @param {Api} api */
  canExpand(api) {
    return api.isMember ? api.count > 0 : api.children.some((child) => this.query?.visible[child.index]);
  }

  /** @param {TreeRow} row */
  open(row) {
    if (!(row.item instanceof Api)) return navigateTo(this.formatRowHref(row.item, row));
    if (!this.canExpand(row.item)) return;
    this.setExpanded(row.key, row.item, !row.expanded);
    this.list.updateRows(this.buildRows());
  }

  /**
   * @param {Application} application
   * @param {TreeRow} row
   */
  formatRowHref(application, { parent }) {
    return formatApplicationHref(application, { at: parent?.item instanceof Api ? parent.item.fullName : "" });
  }

  /** @param {KeyboardEvent} event */
  handleKeyDown(event) {
    const { rows, cursor } = this.list;
    const row = rows[cursor];
    const isRightArrow = event.key === "ArrowRight";
    if (!row || event.altKey || event.metaKey || (!isRightArrow && event.key !== "ArrowLeft")) return;
    event.preventDefault();
    const expandable = row.item instanceof Api && this.canExpand(row.item);
    if (expandable && row.expanded !== isRightArrow) this.open(row);
    else if (expandable && isRightArrow) this.list.moveTo(cursor + 1);
    else if (!isRightArrow && row.parent) this.list.moveTo(rows.indexOf(row.parent));
  }

  /** @param {TreeRow} row */
  renderRow(row) {
    const { item, depth } = row;
    const line =
      item instanceof Api
        ? this.renderApiRow(item, row)
        : element(
            "a",
            { class: "row", href: this.formatRowHref(item, row) },
            span("chevron"),
            renderIcon("application"),
            renderApplicationName(item),
          );
    line.ariaLevel = String(depth + 1);
    line.style.setProperty("--depth", String(depth));
    return line;
  }

  /**
   * @param {Api} api
   * @param {TreeRow} row
   */
  renderApiRow(api, { depth, expanded }) {
    const { query } = this;
    const isContext = query && !query.matchesFilter[api.index];
    const showsBadges = depth === 0 || api.parent?.status !== "missing";
    return element(
      "div",
      { class: api.count ? "row" : "row unused", "aria-expanded": this.canExpand(api) ? String(expanded) : undefined },
      span("chevron"),
      renderIcon(api.kind),
      div(
        "labels",
        renderName(api, depth === 0),
        ...(showsBadges ? renderBadges(api) : []),
        showsBadges && api.status === "missing" && span("remark", api.note),
        isContext && span("remark contents", query.formatContents(api)),
      ),
      ...(isContext ? [] : this.renderUsage(api)),
    );
  }

  /** @param {Api} api */
  renderUsage(api) {
    const { count, possibleCallerCount = 0 } = api;
    const usage = renderBar(this.survey.getFraction(count), getColorClass(api));
    if (possibleCallerCount > count)
      usage.prepend(...renderBar(this.survey.getFraction(possibleCallerCount), "possible-callers").children);
    return [
      possibleCallerCount > count &&
        element(
          "span",
          { class: "remark possible-caller-count", title: "with calls to this method of a supertype" },
          `s${formatNumber(possibleCallerCount)}`,
        ),
      span("count", formatNumber(count)),
      usage,
    ];
  }
}

/**
 * @param {Api | Application} item
 * @param {string} [parentKey]
 */
function formatRowKey(item, parentKey) {
  if (parentKey) return `${parentKey}/${item.name}`;
  return item instanceof Api ? item.fullName : `/${item.name}`;
}
