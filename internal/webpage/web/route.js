// The URL holds all of a page's state, so any view can be shared: #/VIEW?KEY=VALUE&KEY=VALUE.

/** @typedef {Record<string, string | string[] | undefined>} RouteValues */

/** Returns the name of the current view, and its parameters. */
function parseLocation() {
  const [, view, query] = location.hash.match(/^#\/(\w*)\??(.*)$/s) ?? [];
  return { view: view || "overview", parameters: new URLSearchParams(query) };
}

/**
 * Returns the current value of each key of emptyRoute. A key whose value is an array may be repeated.
 * @template {RouteValues} Route
 * @param {Route} emptyRoute
 * @returns {Route}
 */
function parseRoute(emptyRoute) {
  const { parameters } = parseLocation();
  const entries = Object.entries(emptyRoute).map(([key, empty]) => [
    key,
    Array.isArray(empty) ? parameters.getAll(key) : (parameters.get(key) ?? empty),
  ]);
  return Object.fromEntries(entries);
}

/**
 * @param {string} view
 * @param {RouteValues} values
 */
function formatHref(view, values = {}) {
  const pairs = Object.entries(values).flatMap(([key, value]) => [value || []].flat().map((item) => [key, item]));
  const query = String(new URLSearchParams(pairs));
  return `#/${view}${query && "?"}${query}`;
}

/** @type {{ from: string, to: string, timer: number } | undefined} */
let pendingURLUpdate;

/**
 * Updates route immediately, and the URL after a debounce delay: key repeat
 * would exceed the browser's rate limit on history updates.
 * @template {RouteValues} Route
 * @param {Route} route
 * @param {Partial<Route>} changes
 */
function updateRoute(route, changes) {
  Object.assign(route, changes);
  clearTimeout(pendingURLUpdate?.timer);
  const to = formatHref(parseLocation().view, route);
  pendingURLUpdate = { from: location.hash, to, timer: setTimeout(flushURLUpdate, 100) };
}

/** Must precede every navigation, so that Back returns to the latest state. */
function flushURLUpdate() {
  if (pendingURLUpdate?.from === location.hash) history.replaceState(history.state, "", pendingURLUpdate.to);
  pendingURLUpdate = undefined;
}

/** @param {string} href */
function navigateTo(href) {
  flushURLUpdate();
  location.hash = href;
}
