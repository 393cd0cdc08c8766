// The archives that have findings.

/**
 * @param {ReportData} report
 * @returns {View}
 */
function renderArchivesView(report) {
  const maxConflictCount = 300;
  const matches = selectMatches(report, {});
  const conflicts = listConflicts(report, matches);
  const archiveCount = groupMatches(report, matches, facets.archive).size;
  const content = renderDocument(
    `${pluralize(archiveCount, "archive has", "archives have")} findings`,
    div(
      "cards",
      archiveCount > 0 && renderCard("By archive", undefined, renderArchiveTable(report, matches, 100)),
      conflicts.length > 0 &&
        renderCard("Archives that conflict", undefined, renderConflicts(conflicts, maxConflictCount)),
    ),
  );
  return { element: content, title: "Archives", tab: "archives" };
}

/**
 * @param {ReportData} report
 * @param {Match[]} matches
 * @param {number} initialCount
 */
function renderArchiveTable(report, matches, initialCount) {
  const groups = groupMatches(report, matches, facets.archive);
  const coordinates = new Map(report.archives.map(({ name, coordinates }) => [name, coordinates]));
  // report.archives is in the order of the text format's table.
  const rows = report.archives.flatMap(({ name }) => {
    const group = groups.get(name);
    return group ? [/** @type {[string, Match[]]} */ ([name, group])] : [];
  });
  return renderFacetTable("archive", rows, initialCount, (name) => coordinates.get(name));
}
