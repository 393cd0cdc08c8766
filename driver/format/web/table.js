// The tables that count causes by a facet.

/**
 * Renders the number of causes of each severity, as the cells of a table row.
 * @param {Match[]} matches
 */
function renderSeverityCounts(matches) {
  const counts = countBySeverity(matches);
  return severities.map((severity) => {
    const { causes, sites } = counts[severity];
    const title = `${pluralize(causes, severity)} at ${pluralize(sites, "site")}`;
    return element(
      "span",
      { class: `count ${causes ? severity : "muted"}`, title },
      causes ? formatNumber(causes) : "–",
    );
  });
}

function renderTableHeader() {
  const cells = severities.map((severity) => span("count", `${capitalize(severity)}s`));
  return div("header remark", span("", "Causes"), span("stack"), ...cells);
}

/**
 * Renders a bar with a segment for each severity.
 * @param {Match[]} matches
 * @param {number} maxCount the number of causes that fill the bar
 */
function renderStackedBar(matches, maxCount) {
  const counts = countBySeverity(matches);
  const segments = severities.flatMap((severity) => {
    const segment = span(severity);
    segment.style.width = `${(100 * counts[severity].causes) / maxCount}%`;
    return counts[severity].causes > 0 ? segment : [];
  });
  return element("span", { class: "stack", "aria-hidden": "true" }, ...segments);
}

/**
 * Renders a row for each value of a facet, which links to its causes.
 * @param {FacetName} name
 * @param {[string, Match[]][]} groups
 * @param {number} initialCount
 * @param {(value: string) => string | undefined} getRemark
 */
function renderFacetTable(name, groups, initialCount, getRemark) {
  const maxCount = groups.reduce((count, [, matches]) => Math.max(count, matches.length), 1);
  const rows = renderIncrementally("rows", groups, initialCount, ([value, matches]) =>
    renderFindingsLink(
      { [name]: value },
      "",
      div("", div("", ...splitAtSeparators(value)), div("remark", getRemark(value))),
      renderStackedBar(matches, maxCount),
      ...renderSeverityCounts(matches),
    ),
  );
  return div("table", renderTableHeader(), rows);
}
