// The panel that shows one cause: its advice, and each site with its source lines and call chain.

/**
 * @param {ReportData} report
 * @param {Match} match
 * @param {Route} route
 * @returns {Content[]}
 */
function renderCauseDetails(report, match, route) {
  const { cause, sites } = match;
  const advice = listValues(report, match, (_, site) => getProblem(report, site).advice);
  const analyzerBadges = listValues(report, match, facets.analyzer).map((name) =>
    element("span", { class: "badge", title: report.rules?.[name] }, name),
  );
  const renderAdvice = (/** @type {string} */ text) => element("p", { tabindex: "-1" }, ...renderSentence(text));
  const initialSiteCount = Math.max(20, ...route.toggled.map((index) => Number(index) + 1 || 0));
  return [
    div(
      "badges",
      renderSeverityBadge(report, match),
      ...analyzerBadges,
      span("remark", [cause.reach, cause.section].filter(Boolean).join(" · ")),
    ),
    element("h2", { class: "sentence" }, ...renderSentence(cause.sentence)),
    advice.length > 0 && renderSection("What to do", renderIncrementally("advice", advice, 3, renderAdvice)),
    renderClients("Breaks", cause.users),
    renderClients("May break", cause.possibleUsers),
    renderSection(
      formatSiteCount(report, match),
      renderIncrementally("sites", [...sites.keys()], initialSiteCount, (index) =>
        renderSite(report, match, index, route),
      ),
    ),
  ];
}

/**
 * @param {string} verb
 * @param {string[] | undefined} names
 */
function renderClients(verb, names) {
  if (!names) return undefined;
  const links = renderIncrementally("links", names, 10, (name) => renderFindingsLink({ q: name }, "", name));
  return renderSection(`${verb} ${pluralize(names.length, "client")}`, links);
}

/**
 * Renders a site as a disclosure widget. Only the first is expanded by default.
 * @param {ReportData} report
 * @param {Match} match
 * @param {number} index
 * @param {Route} route
 */
function renderSite(report, { cause, sites, severity }, index, route) {
  const problem = getProblem(report, sites[index]);
  const [location, ...callers] = listFrames(report, sites[index]);
  const summary = element(
    "summary",
    {},
    div(
      "text",
      problem.message !== cause.sentence && div("sentence", ...renderSentence(problem.message)),
      ...renderFrame(report, location),
    ),
    problem.severity !== severity && span(`badge ${problem.severity}`, problem.severity),
  );
  const chain = callers.map((frame) =>
    element("li", {}, ...renderFrame(report, frame), renderExcerpt(report, frame, 0)),
  );
  const details = element(
    "details",
    {},
    summary,
    renderExcerpt(report, location, 2),
    chain.length > 0 && div("chain", element("h3", {}, "Reached from"), element("ol", {}, ...chain)),
    renderFields(report, sites[index]),
  );
  const key = String(index);
  details.open = (index === 0) !== route.toggled.includes(key);
  summary.onclick = () => {
    const others = route.toggled.filter((other) => other !== key);
    const toggled = route.toggled.includes(key) ? others : [...others, key];
    updateRoute(route, { cause: String(cause.index), toggled });
  };
  return details;
}

/**
 * @param {ReportData} report
 * @param {Site} site
 */
function renderFields(report, site) {
  const problem = getProblem(report, site);
  const formatArchive = (/** @type {Archive} */ { path, coordinates }) => coordinates ?? path;
  const fields = [
    ["Throws", problem.throws],
    ["Guard", problem.guard],
    ["Module", problem.module],
    ["Archive", formatArchive(getArchive(report, site))],
    [problem.isDuplicate ? "Other copy" : "Provider", formatArchive(report.archives[problem.conflict ?? 0])],
    ...(problem.dependencies?.split("\n").map((line) => ["Dependency", line]) ?? []),
  ];
  const terms = fields.flatMap(([label, value]) =>
    value ? [element("dt", {}, label), element("dd", {}, ...splitAtSeparators(value))] : [],
  );
  return element("dl", {}, ...terms);
}

/**
 * @param {ReportData} report
 * @param {Frame} frame
 */
function renderFrame(report, { name, file, line, archive = 0, source }) {
  // The class name implies the directory of a file that is not in the repository.
  const shownFile = source || !name ? file : file?.slice(file.lastIndexOf("/") + 1);
  const position = [
    shownFile && (line > 0 ? `${shownFile}:${line}` : shownFile),
    !source && report.archives[archive].name,
  ];
  return [
    name && element("div", { class: "name", title: name }, ...splitAtSeparators(shortenParameters(name))),
    div("remark", ...splitAtSeparators(position.filter(Boolean).join(" in "))),
  ];
}

/**
 * Renders the source line of a frame, if the report has it.
 * @param {ReportData} report
 * @param {Frame} frame
 * @param {number} contextLineCount before and after it
 */
function renderExcerpt(report, { source = 0, line }, contextLineCount) {
  const lines = report.sources[source];
  if (lines[line] === undefined) return undefined;
  const numbers = Array.from({ length: 2 * contextLineCount + 1 }, (_, i) => line - contextLineCount + i).filter(
    (number) => lines[number] !== undefined,
  );
  const commonIndent = Math.min(...numbers.map((number) => lines[number]?.match(/^ *(?=\S)/)?.[0].length ?? Infinity));
  const rows = numbers.map((number) =>
    div(number === line ? "current" : "", span("muted", String(number)), span("", lines[number]?.slice(commonIndent))),
  );
  return div("excerpt", ...rows);
}
