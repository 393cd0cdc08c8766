// The first view: the result, the causes to fix first, and where the others are.

const overviewRowCount = 8;

/**
 * @param {ReportData} report
 * @returns {View}
 */
function renderOverview(report) {
  const matches = selectMatches(report, {});
  const content = renderDocument(
    capitalize(report.heading),
    report.remarks && paragraph(report.isIncomplete ? "notice" : "muted", `${capitalize(report.remarks)}.`),
    ...(report.ranges?.flatMap((range) => renderRange(report, range)) ?? renderResult(report, matches)),
    report.skipped &&
      renderCard(
        "Not checked",
        undefined,
        renderIncrementally("", report.skipped, overviewRowCount, ({ path, reason }) =>
          element("p", { tabindex: "-1" }, element("code", {}, path), span("muted", ` (${reason})`)),
        ),
      ),
    paragraph("remark", `tass ${report.version}`),
  );
  return { element: content, title: "Overview", tab: "overview" };
}

/**
 * @param {ReportData} report
 * @param {Match[]} matches
 */
function renderResult(report, matches) {
  const failures = matches.filter(({ severity }) => severity !== "note");
  const conflicts = listConflicts(report, matches);
  const seeAllArchives = element("a", { href: formatHref("archives") }, "See all");
  return [
    renderTiles(report, matches),
    div(
      "cards",
      failures.length > 0 && renderCausesCard(report, "Start here", failures, matches.length, {}),
      conflicts.length > 0 &&
        renderCard("Archives that conflict", seeAllArchives, renderConflicts(conflicts, overviewRowCount + 2)),
      ...facetNames.map((name) => name !== "conflict" && renderFacetCard(report, matches, name)),
    ),
  ];
}

/**
 * @param {ReportData} report
 * @param {Match[]} matches
 */
function renderTiles(report, matches) {
  const { comparison, increment } = report;
  const counts = countBySeverity(matches);
  const tiles = severities.map((severity) => {
    const { causes, sites } = counts[severity];
    const label = capitalize(`${comparison ? "new " : ""}${severity}s`);
    const href = causes > 0 ? formatHref("findings", { severity }) : "";
    const tile = renderTile(label, formatNumber(causes), href, causes > 0 && `at ${pluralize(sites, "site")}`);
    tile.classList.toggle(severity, causes > 0);
    return tile;
  });
  return div(
    "tiles",
    increment && renderTile("Version increment", increment, "", "by semantic versioning"),
    ...tiles,
    comparison &&
      renderTile(
        "Fixed sites",
        formatNumber(comparison.fixed),
        "",
        `${formatNumber(comparison.unchanged)} in both states`,
      ),
  );
}

/**
 * Lists the first of matches, and links to all that route selects.
 * @param {ReportData} report
 * @param {string} title
 * @param {Match[]} matches
 * @param {number} totalCount
 * @param {Partial<Route>} route
 */
function renderCausesCard(report, title, matches, totalCount, route) {
  const links = matches.slice(0, overviewRowCount - 1).map((match) => {
    const selection = { ...route, cause: String(match.cause.index), details: "1" };
    return renderFindingsLink(selection, "cause", ...renderCauseSummary(report, match, route));
  });
  const seeAll = totalCount > links.length && renderFindingsLink(route, "", `See all ${formatNumber(totalCount)}`);
  return renderCard(title, seeAll, div("links", ...links));
}

/**
 * Counts the causes for each value of a facet, if it distinguishes any.
 * @param {ReportData} report
 * @param {Match[]} matches
 * @param {FacetName} name
 */
function renderFacetCard(report, matches, name) {
  if (!isFacetUseful(report, name)) return undefined;
  const title = `By ${getFacetLabel(report, name).toLowerCase()}`;
  if (name === "archive") return renderCard(title, undefined, renderArchiveTable(report, matches, overviewRowCount));
  // The sections include those of the fixed causes, and keep their order.
  const counted = name === "section" ? report.causes.map((cause) => createMatch(report, cause, cause.sites)) : matches;
  const groups = [...groupMatches(report, counted, facets[name])];
  if (name !== "section") groups.sort(([, a], [, b]) => compareCauseCounts(b, a));
  const getRemark = (/** @type {string} */ value) => (name === "analyzer" ? report.rules?.[value] : undefined);
  return groups.length > 0 && renderCard(title, undefined, renderFacetTable(name, groups, overviewRowCount, getRemark));
}

/**
 * Compares by the number of errors, then of warnings, then of notes.
 * @param {Match[]} a
 * @param {Match[]} b
 */
function compareCauseCounts(a, b) {
  const [first, second] = [a, b].map(countBySeverity);
  return severities.map((severity) => first[severity].causes - second[severity].causes).find(Boolean) ?? 0;
}
