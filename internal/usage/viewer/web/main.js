// The views of the survey viewer, and their URLs.

/** @typedef {ReturnType<typeof createEmptyRoute>} Route */

function createEmptyRoute() {
  return {
    /** The name of the application. */
    name: "",
    /** The search. */
    q: "",
    /** @type {string[]} The names of the filters. */
    show: [],
    prefix: "",
    sort: "",
    /** The level of the overview's ranking. */
    level: "",
    /** The full name of the selected API. */
    at: "",
    /** The key of the cursor's row, unless that is the first row of the selected API. */
    row: "",
    /** @type {string[]} The keys of the expanded rows that are collapsed by default. */
    open: [],
    /** @type {string[]} The reverse. */
    closed: [],
  };
}

/** @returns {Promise<Views>} */
async function loadViews() {
  const survey = await Survey.load();
  const renderers = new Map([
    ["api", renderApiView],
    ["apps", renderApplicationsView],
    ["app", renderApplicationView],
  ]);
  return {
    title: survey.title,
    tabs: { overview: "Overview", api: "APIs", apps: "Applications" },
    searchView: "api",
    searchHint: "Search APIs and applications",
    render: (name) => (renderers.get(name) ?? renderOverview)(survey, parseRoute(createEmptyRoute())),
  };
}

/**
 * @param {Api} api
 * @param {...Content} content
 */
function renderApiLink(api, ...content) {
  return element("a", { href: formatHref("api", { at: api.fullName, show: api.count ? "" : "all" }) }, ...content);
}

/**
 * @param {Application} application
 * @param {Partial<Route>} [route]
 */
function formatApplicationHref(application, route) {
  return formatHref("app", { name: application.name, ...route });
}
