// The views of a report, and their URLs.

/** @typedef {ReturnType<typeof createEmptyRoute>} Route */

function createEmptyRoute() {
  return {
    /** The search. */
    q: "",
    severity: "",
    section: "",
    analyzer: "",
    kind: "",
    module: "",
    archive: "",
    conflict: "",
    /** The index of the selected cause. */
    cause: "",
    /** @type {string[]} The indexes of the sites that the user expanded or collapsed. */
    toggled: [],
    /** If set, a narrow window shows the selected cause instead of the list. */
    details: "",
  };
}

/** @returns {Promise<Views>} */
async function loadViews() {
  const report = await loadReport();
  // The first archive is a placeholder.
  const hasArchivesTab = report.archives.length > 2 && !report.increment && !report.ranges;
  const renderers = new Map([
    ["findings", renderFindingsView],
    ["archives", renderArchivesView],
  ]);
  return {
    title: report.title,
    tabs: { overview: "Overview", findings: "Findings", ...(hasArchivesTab && { archives: "Archives" }) },
    searchView: "findings",
    searchHint: "Search messages, classes and archives",
    render: (name) => (renderers.get(name) ?? renderOverview)(report, parseRoute(createEmptyRoute())),
  };
}

/**
 * @param {Partial<Route>} route
 * @param {string} classes
 * @param {...Content} content
 */
function renderFindingsLink(route, classes, ...content) {
  return element("a", { class: classes, href: formatHref("findings", route) }, ...content);
}
