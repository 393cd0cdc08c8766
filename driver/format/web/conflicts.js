// The picture of conflicts: a bipartite graph, with the archives that have the findings on the left.

/**
 * @typedef {object} Conflict an edge of the graph
 * @property {string} archive
 * @property {string} conflict the other archive
 * @property {Match[]} matches
 * @property {Severity} severity the highest
 * @property {boolean} isDuplicate whether all sites are duplicate classes
 */

/**
 * Returns the conflicts that have an error or a warning. Errors come first, and then the order is that of the causes.
 * @param {ReportData} report
 * @param {Match[]} matches
 * @returns {Conflict[]}
 */
function listConflicts(report, matches) {
  const conflicts = [];
  for (const [conflict, group] of groupMatches(report, matches, facets.conflict)) {
    for (const [archive, shared] of groupMatches(report, group, facets.archive)) {
      const severity = severities.find((name) => shared.some((match) => match.severity === name)) ?? "note";
      const isDuplicate = shared.every(({ sites }) => sites.every((site) => getProblem(report, site).isDuplicate));
      if (severity !== "note") conflicts.push({ archive, conflict, matches: shared, severity, isDuplicate });
    }
  }
  return conflicts.sort(
    (a, b) =>
      severities.indexOf(a.severity) - severities.indexOf(b.severity) ||
      a.matches[0].cause.index - b.matches[0].cause.index,
  );
}

/**
 * Partitions the edges into connected components. Each is in depth-first order.
 * @param {Conflict[]} conflicts
 */
function partitionConflicts(conflicts) {
  const unvisited = new Set(conflicts);
  /** @type {(edge: Conflict) => Conflict[]} */
  const visit = (edge) => {
    if (!unvisited.delete(edge)) return [];
    const sameArchive = conflicts.filter((other) => other.archive === edge.archive);
    const sameConflict = conflicts.filter((other) => other.conflict === edge.conflict);
    return [edge, ...sameArchive.concat(sameConflict).flatMap(visit)];
  };
  return conflicts.map(visit).filter((component) => component.length > 0);
}

/**
 * @param {Conflict[]} conflicts
 * @param {number} maxCount of edges
 */
function renderConflicts(conflicts, maxCount) {
  const shown = conflicts.slice(0, maxCount);
  const omittedCount = conflicts.length - shown.length;
  return div(
    "conflicts",
    ...partitionConflicts(shown).map(renderComponent),
    div(
      "legend remark",
      shown.some(({ isDuplicate }) => !isDuplicate) && span("", "left does not link with right"),
      shown.some(({ isDuplicate }) => isDuplicate) && span("duplicate", "different copies of a class"),
      omittedCount > 0 && `and ${pluralize(omittedCount, "more pair")}`,
    ),
  );
}

/** @param {Conflict[]} edges */
function renderComponent(edges) {
  const sides = /** @type {const} */ (["archive", "conflict"]);
  const [archives, others] = sides.map((side) => [...new Set(edges.map((edge) => edge[side]))]);
  // The barycenter heuristic reduces crossings.
  const computeBarycenter = (/** @type {string} */ name) => {
    const adjacent = edges.filter((edge) => edge.conflict === name);
    return adjacent.reduce((sum, edge) => sum + archives.indexOf(edge.archive), 0) / adjacent.length;
  };
  others.sort((a, b) => computeBarycenter(a) - computeBarycenter(b));
  const [left, right] = sides.map((side) => {
    const names = side === "archive" ? archives : others;
    const links = names.map((name) => {
      const link = renderFindingsLink({ [side]: name }, "", ...splitAtSeparators(name));
      link.onpointerenter = link.onfocus = () => highlight((edge) => edge[side] === name);
      link.onpointerleave = link.onblur = () => highlight(() => true);
      return link;
    });
    // The rows of a column have equal heights, so the positions need no measurement.
    const getY = (/** @type {Conflict} */ edge) => (100 * (names.indexOf(edge[side]) + 0.5)) / names.length;
    return { getY, column: div(`nodes ${side}`, ...links) };
  });
  const curves = edges.map((edge) => {
    const [start, end] = [left.getY(edge), right.getY(edge)];
    const href = formatHref("findings", { archive: edge.archive, conflict: edge.conflict });
    return createSVGElement(
      "a",
      { href, class: edge.isDuplicate ? `${edge.severity} duplicate` : edge.severity, tabindex: "-1" },
      createSVGElement(
        "title",
        {},
        `${edge.archive} and ${edge.conflict}: ${pluralize(countSites(edge.matches), "site")}`,
      ),
      createSVGElement("path", {
        d: `M0 ${start}C50 ${start} 50 ${end} 100 ${end}`,
        "stroke-width": String(2 + 2.5 * Math.log10(countSites(edge.matches))),
      }),
    );
  });
  const picture = createSVGElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...curves);
  return div("component", left.column, div("edges", picture), right.column);

  /** @param {(edge: Conflict) => boolean} isHighlighted */
  function highlight(isHighlighted) {
    edges.forEach((edge, i) => curves[i].classList.toggle("dimmed", !isHighlighted(edge)));
  }
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string>} attributes
 * @param {...Content} children
 */
function createSVGElement(tag, attributes, ...children) {
  return initializeElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}
