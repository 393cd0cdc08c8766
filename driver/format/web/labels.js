// The sentences, badges and counts of causes.

/** @param {string} text */
function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const optionPattern = String.raw`(?<!\S)--[\w=./,-]*\w`;
const namePattern = String.raw`(?<![\p{L}\d_$.:/-])[\p{L}_$][\p{L}\d_$:/-]*(?:\.[\p{L}\d_$<][\p{L}\d_$<>:/-]*)+(?<!:)`;
const codePattern = new RegExp(String.raw`(${optionPattern}|${namePattern}(?:\([^()]*\))?)`, "u");

/**
 * Renders a message, with its qualified names, archives and options as code.
 * @param {string} text
 */
function renderSentence(text) {
  return text
    .split(codePattern)
    .map((part, i) => (i % 2 === 1 ? element("code", {}, ...splitAtSeparators(part)) : part));
}

/**
 * @param {ReportData} report
 * @param {Match} match
 */
function renderSeverityBadge(report, { cause, severity }) {
  const isFixed = report.comparison && cause.isExcluded;
  return isFixed ? span("badge severity good", "fixed") : span(`badge severity ${severity}`, severity);
}

/**
 * Renders the severity, the sentence and the extent of a cause.
 * @param {ReportData} report
 * @param {Match} match
 * @param {Partial<Route>} route
 */
function renderCauseSummary(report, match, route) {
  const { cause } = match;
  const archives = listValues(report, match, facets.archive);
  const archiveLabel = archives.length > 1 ? pluralize(archives.length, "archive") : archives[0];
  const facts = [
    cause.users && `breaks ${pluralize(cause.users.length, "client")}`,
    formatSiteCount(report, match) + (archiveLabel && !report.increment ? ` in ${archiveLabel}` : ""),
    cause.reach,
    listFacetValues(report, "section").size > 1 && !route.section && cause.section,
  ];
  return [
    renderSeverityBadge(report, match),
    div("text", div("sentence", ...renderSentence(cause.sentence)), div("remark", facts.filter(Boolean).join(" · "))),
  ];
}

/**
 * tass range records only one example for each symbol.
 * @param {ReportData} report
 */
function getSiteNoun(report) {
  return report.ranges ? "example" : "site";
}

/**
 * @param {ReportData} report
 * @param {Match} match
 */
function formatSiteCount(report, { cause, sites }) {
  const total = pluralize(cause.sites.length, getSiteNoun(report));
  return sites.length < cause.sites.length ? `${formatNumber(sites.length)} of ${total}` : total;
}
