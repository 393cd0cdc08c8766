// The list of causes, with its filters.

/**
 * @param {ReportData} report
 * @param {Route} route
 * @returns {View}
 */
function renderFindingsView(report, route) {
  const summary = element("span", { class: "muted summary", role: "status" });
  const panel = element("aside", { "aria-label": "Details", tabindex: "-1" });
  /** @type {List<Match>} */
  const list = new List({
    role: "listbox",
    label: "Causes",
    rowHeight: 62,
    renderRow: (match) => div("row cause", ...renderCauseSummary(report, match, route)),
    renderEmpty: () =>
      report.causes.length === 0
        ? "There are no findings."
        : div("", paragraph("", "Nothing matches."), renderFindingsLink({}, "", "Clear the filters and the search")),
    select: (match) => {
      const cause = String(match.cause.index);
      if (cause !== route.cause) updateRoute(route, { cause, toggled: [] });
      showDetails(match);
    },
    // In a narrow window the panel replaces the list, and Back must return to the list.
    open: () => panel.checkVisibility() || navigateTo(formatHref("findings", { ...route, details: "1" })),
  });
  list.element.addEventListener("keydown", (event) => event.key === "Enter" && panel.focus());
  panel.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (list.element.checkVisibility()) list.element.focus();
    else navigateTo(formatHref("findings", { ...route, details: "" }));
  };
  const severityLabels = { "": "All", error: "Errors", warning: "Warnings", note: "Notes" };
  const toolbar = div(
    "toolbar",
    renderToggleGroup("Severity", severityLabels, route.severity, (severity) => applyChanges({ severity })),
    ...facetNames.map((name) => (route[name] || isFacetUseful(report, name)) && renderFacetMenu(name)),
    span("spacer"),
    summary,
  );
  const workspace = div("workspace", toolbar, div("split", list.element, panel));
  showMatches();
  return {
    element: workspace,
    title: "Findings",
    tab: "findings",
    search: (q) => applyChanges({ q }),
    selectFirst: () => list.selectFirst(),
  };

  /** @param {FacetName} name */
  function renderFacetMenu(name) {
    const label = getFacetLabel(report, name);
    const values = [...listFacetValues(report, name)];
    if (name !== "section") values.sort((a, b) => a.localeCompare(b, "en"));
    const emptyLabel =
      name !== "section" ? `Any ${label.toLowerCase()}` : report.ranges ? "All bounds" : "All that is new";
    const prefix = name === "conflict" ? "Conflicts with " : "";
    const options = ["", ...values].map((value) => element("option", { value }, value ? prefix + value : emptyLabel));
    const menu = element("select", { name, "aria-label": label }, ...options);
    menu.value = route[name];
    menu.onchange = () => applyChanges({ [name]: menu.value });
    return menu;
  }

  /** @param {Partial<Route>} changes */
  function applyChanges(changes) {
    updateRoute(route, { ...changes, cause: "", toggled: [], details: "" });
    showMatches();
  }

  function showMatches() {
    const matches = selectMatches(report, route);
    const cursor = Math.max(
      0,
      matches.findIndex(({ cause }) => String(cause.index) === route.cause),
    );
    const siteCount = pluralize(countSites(matches), getSiteNoun(report));
    summary.textContent = `${pluralize(matches.length, "cause")}, ${siteCount}`;
    workspace.classList.toggle("shows-details", Boolean(route.details) && matches.length > 0);
    list.setRows(matches, matches.length > 0 ? cursor : -1);
    showDetails(matches[cursor]);
  }

  /** @param {Match | undefined} match */
  function showDetails(match) {
    const back = renderFindingsLink({ ...route, details: "" }, "more back", "‹ Back to the list");
    setChildren(panel, ...(match ? [back, ...renderCauseDetails(report, match, route)] : []));
    panel.scrollTop = 0;
  }
}
