// Filtering, searching and counting. Every view counts with these functions, so their counts agree.

/**
 * @typedef {ReturnType<typeof createMatch>} Match
 * @typedef {Record<Severity, { causes: number, sites: number }>} Counts
 * @typedef {"section" | "analyzer" | "kind" | "module" | "archive" | "conflict"} FacetName
 * @typedef {(report: ReportData, site: Site, cause: Cause) => string | undefined} ValueGetter
 */

/**
 * The properties by which sites are filtered and counted.
 * @type {Record<FacetName, ValueGetter>}
 */
const facets = {
  section: (_report, _site, cause) => cause.section,
  analyzer: (report, site) => getProblem(report, site).analyzer,
  kind: (report, site) => getProblem(report, site).kind,
  module: (report, site) => getProblem(report, site).module,
  archive: (report, site) => getArchive(report, site).name,
  conflict: (report, site) => report.archives[getProblem(report, site).conflict ?? 0].name,
};

const facetNames = /** @type {FacetName[]} */ (Object.keys(facets));

/**
 * Returns a cause with some of its sites, and the highest severity of those.
 * @param {ReportData} report
 * @param {Cause} cause
 * @param {Site[]} sites
 */
function createMatch(report, cause, sites) {
  return { cause, sites, severity: getProblem(report, sites[0]).severity };
}

/**
 * Returns the causes with a site that passes the filters and the search of route.
 * @param {ReportData} report
 * @param {Partial<Route>} route
 * @returns {Match[]}
 */
function selectMatches(report, route) {
  const activeFacets = facetNames.filter((name) => route[name]);
  const wordMatchers = normalizeName(route.q ?? "")
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => createWordMatcher(report, word));
  const matches = report.causes.flatMap((cause) => {
    if (cause.isExcluded && !route.section) return [];
    let { sites } = cause;
    for (const name of activeFacets) {
      sites = sites.filter((site) => facets[name](report, site, cause) === route[name]);
    }
    for (const { matchesCause, matchesSite } of wordMatchers) {
      if (!matchesCause(cause)) sites = sites.filter(matchesSite);
    }
    return sites.length > 0 ? createMatch(report, cause, sites) : [];
  });
  // The filters may have left only the warnings of a cause with errors.
  return severities
    .filter((severity) => !route.severity || severity === route.severity)
    .flatMap((severity) => matches.filter((match) => match.severity === severity));
}

/** @type {{ problems: string[], members: string[] } | undefined} Built by the first search. */
let searchIndex;

/**
 * @param {ReportData} report
 * @param {string} word in normalized form
 */
function createWordMatcher(report, word) {
  const joinFields = (/** @type {(string | undefined)[]} */ ...fields) => normalizeName(fields.join(" "));
  const { problems, members } = (searchIndex ??= {
    problems: report.problems.map((p) => joinFields(p.message, p.advice, p.guard, p.throws, p.analyzer, p.module)),
    members: report.members.map(({ name, file, archive = 0 }) =>
      joinFields(name, file, report.archives[archive].name, report.archives[archive].coordinates),
    ),
  });
  return {
    matchesCause: (/** @type {Cause} */ { sentence, users = [], possibleUsers = [] }) =>
      joinFields(sentence, users.join(" "), possibleUsers.join(" ")).includes(word),
    matchesSite: (/** @type {Site} */ site) =>
      problems[site[0]].includes(word) || site.some((member, i) => i % 2 === 1 && members[member].includes(word)),
  };
}

/** @param {Match[]} matches */
function countBySeverity(matches) {
  const counts = /** @type {Counts} */ (Object.fromEntries(severities.map((name) => [name, { causes: 0, sites: 0 }])));
  for (const { severity, sites } of matches) {
    counts[severity].causes++;
    counts[severity].sites += sites.length;
  }
  return counts;
}

/**
 * Groups the sites of matches by a value, in the order of first occurrence. A cause is in each group in which it has a
 * site, and sites without a value are in none.
 * @param {ReportData} report
 * @param {Match[]} matches
 * @param {ValueGetter} getValue
 */
function groupMatches(report, matches, getValue) {
  /** @type {Map<string, Match[]>} */
  const groups = new Map();
  for (const { cause, sites } of matches) {
    for (const site of sites) {
      const value = getValue(report, site, cause);
      if (!value) continue;
      const group = groups.get(value) ?? [];
      if (group.length === 0) groups.set(value, group);
      const last = group.at(-1);
      if (last?.cause === cause) last.sites.push(site);
      else group.push(createMatch(report, cause, [site]));
    }
  }
  return groups;
}

/**
 * Returns the distinct values of the sites of match.
 * @param {ReportData} report
 * @param {Match} match
 * @param {ValueGetter} getValue
 */
function listValues(report, match, getValue) {
  return [...groupMatches(report, [match], getValue).keys()];
}

/** @param {Match[]} matches */
function countSites(matches) {
  return matches.reduce((count, { sites }) => count + sites.length, 0);
}

/** @type {Map<FacetName, Set<string>>} */
const facetValueCache = new Map();

/**
 * Returns the distinct values of a facet in the whole report.
 * @param {ReportData} report
 * @param {FacetName} name
 */
function listFacetValues(report, name) {
  let values = facetValueCache.get(name);
  if (values) return values;
  values = new Set();
  for (const cause of report.causes) {
    for (const site of cause.sites) values.add(facets[name](report, site, cause) ?? "");
  }
  values.delete("");
  facetValueCache.set(name, values);
  return values;
}

/**
 * Reports whether a facet deserves a menu and a table. The kinds replace the analyzers if there is only one of those.
 * @param {ReportData} report
 * @param {FacetName} name
 */
function isFacetUseful(report, name) {
  if (name === "conflict" || (name === "archive" && report.increment)) return false;
  if (name === "kind" && listFacetValues(report, "analyzer").size > 1) return false;
  return listFacetValues(report, name).size > (name === "section" ? 0 : 1);
}

/**
 * @param {ReportData} report
 * @param {FacetName} name
 */
function getFacetLabel(report, name) {
  return name !== "section" ? capitalize(name) : report.ranges ? "Release" : "Change";
}
