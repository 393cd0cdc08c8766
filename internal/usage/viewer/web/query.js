// Filtering and sorting of APIs. Every view counts with these filters, so their counts agree.

/** @typedef {{ classes: number, members: number }} ApiCounts */

/** @type {Record<string, (api: Api) => boolean>} */
const filters = {
  used: (api) => api.count > 0,
  unused: (api) => api.count === 0,
  alone: (api) => api.count === 1,
  all: () => true,
  missing: (api) => api.status === "missing",
  deprecated: (api) => api.deprecated,
};

/**
 * Returns the classes and members that match every named filter.
 * @param {Survey} survey
 * @param {string[]} filterNames
 */
function selectApis(survey, filterNames) {
  return survey.apis.filter((api) => api.kind !== "package" && filterNames.every((name) => filters[name](api)));
}

/** @param {Route} route */
function listFilterNames(route) {
  const names = route.show.filter((name) => Object.hasOwn(filters, name));
  return names.length > 0 ? names : ["used"];
}

/** @param {ApiCounts} counts */
function formatApiCounts({ classes, members }) {
  const parts = [classes > 0 && pluralize(classes, "class", "classes"), members > 0 && pluralize(members, "member")];
  return parts.filter(Boolean).join(", ") || "no classes or members";
}

class Query {
  /**
   * @param {Survey} survey
   * @param {Route} route
   * @param {number} application the one whose uses count, or -1 for all
   */
  constructor(survey, route, application) {
    this.filterNames = listFilterNames(route);
    this.byName = route.sort === "name";
    /** By API index: whether it matches the filters, and whether it or a descendant does. */
    this.matchesFilter = new Uint8Array(survey.apis.length);
    this.visible = new Uint8Array(survey.apis.length);
    /** @type {ApiCounts} */
    this.total = { classes: 0, members: 0 };

    const predicates = this.filterNames.map((name) => filters[name]);
    const prefix = normalizeName(route.prefix.trim().replace(/\*+$/, ""));
    const exactName = prefix.replace(/\.$/, ""); // "java.util." also matches java.util itself
    for (const api of survey.apis) {
      if (!predicates.every((matches) => matches(api))) continue;
      if (!api.normalizedName.startsWith(prefix) && api.normalizedName !== exactName) continue;
      if (application >= 0 && !survey.sets.has(api.users, application)) continue;
      this.matchesFilter[api.index] = 1;
      this.addToCounts(api, this.total);
      for (let at = /** @type {Api | undefined} */ (api); at && !this.visible[at.index]; at = at.parent)
        this.visible[at.index] = 1;
    }

    const search = new Search(route.q);
    this.isSearch = !search.isEmpty;
    /** @type {(Api | Application)[]} The packages, or the search results. */
    this.roots = this.isSearch
      ? this.listResults(this.byName ? survey.apis : survey.apisByCount, search)
      : this.filterAndSort(survey.packages);
    if (this.isSearch && application < 0)
      this.roots = this.roots.concat(searchApplications(survey.applications, route.q));
  }

  /**
   * @param {Api} api
   * @param {ApiCounts} counts
   */
  addToCounts(api, counts) {
    if (this.matchesFilter[api.index] && api.kind !== "package") counts[api.isMember ? "members" : "classes"]++;
  }

  /**
   * Says what a row contains that is shown only for its descendants.
   * @param {Api} api
   */
  formatContents(api) {
    const counts = { classes: 0, members: 0 };
    for (const descendant of api.children.flatMap((child) => [child, ...child.children]))
      this.addToCounts(descendant, counts);
    const label = this.filterNames.filter((name) => name !== "all").join(", ");
    return `${label.replace("alone", "only here") || "matching"}: ${formatApiCounts(counts)}`;
  }

  /**
   * Returns the results among apis, the exact matches first.
   * @param {Api[]} apis
   * @param {Search} search
   */
  listResults(apis, search) {
    /** @type {Api[][]} */
    const [exact, others] = [[], []];
    for (const api of apis) {
      if (this.visible[api.index] && search.isResult(api)) (search.isExactMatch(api) ? exact : others).push(api);
    }
    return this.moveContextLast(exact).concat(this.moveContextLast(others));
  }

  /**
   * Returns the visible elements of apis in display order. apis must be sorted by name.
   * @param {Api[]} apis
   */
  filterAndSort(apis) {
    const visible = apis.filter((api) => this.visible[api.index]);
    return this.moveContextLast(this.byName ? visible : visible.sort((a, b) => b.count - a.count));
  }

  /**
   * Puts the APIs that match the filters before those that only contain a match.
   * @param {Api[]} apis
   */
  moveContextLast(apis) {
    const isMatch = (/** @type {Api} */ api) => this.matchesFilter[api.index] === 1;
    return apis.filter(isMatch).concat(apis.filter((api) => !isMatch(api)));
  }
}
