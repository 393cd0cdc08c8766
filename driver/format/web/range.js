// The result of tass range.

/**
 * Renders a cell for each release, and the causes that set each bound.
 * @param {ReportData} report
 * @param {ReleaseRange} range
 */
function renderRange(report, range) {
  const cells = range.releases.map(({ release, errorCount, isUnloadable, section }) => {
    const status = isUnloadable ? "too old" : errorCount > 0 ? pluralize(errorCount, "error") : "links";
    const content = [div("release", `Java ${release}`), div("status", status)];
    return errorCount > 0 ? renderFindingsLink({ section }, "error", ...content) : div("good", ...content);
  });
  const boundCards = (range.bounds ?? []).map((section) => {
    const matches = selectMatches(report, { section });
    return renderCausesCard(report, section, matches, matches.length, { section });
  });
  return [
    renderCard(
      range.title,
      range.summary && span("muted", capitalize(range.summary)),
      div("releases", ...cells),
      range.releases.some(({ isUnloadable }) => isUnloadable) &&
        paragraph("remark", "A release that is too old does not load the class version."),
    ),
    boundCards.length > 0 && div("cards", ...boundCards),
  ];
}
