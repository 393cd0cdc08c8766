// The list of applications.

/**
 * @param {Survey} survey
 * @param {Route} route
 * @returns {View}
 */
function renderApplicationsView(survey, route) {
  const maxCount = survey.applications.reduce((maxCount, { members }) => Math.max(maxCount, members), 1);
  const summary = element("span", { class: "muted", role: "status" });
  /** @type {List<Application>} */
  const list = new List({
    role: "listbox",
    label: "Applications",
    rowHeight: 30,
    open: (application) => navigateTo(formatApplicationHref(application)),
    select: ({ name }) => updateRoute(route, { name }),
    renderEmpty: () => "No application matches.",
    renderRow: (application) =>
      element(
        "a",
        { class: "row", href: formatApplicationHref(application) },
        renderIcon("application"),
        div(
          "labels",
          renderApplicationName(application),
          application.missing > 0 && span("badge error", `${formatNumber(application.missing)} not in platform`),
        ),
        span("count wide muted", pluralize(application.classes, "class", "classes")),
        span("count wide", pluralize(application.members, "member")),
        renderBar(application.members / maxCount),
      ),
  });
  const sortLabels = { name: "Name", members: "Most members", ...(survey.platform && { missing: "Most missing" }) };
  const sorts = renderToggleGroup("Sort", sortLabels, route.sort || "name", (sort) => updateList({ sort, name: "" }));
  updateList({});
  return {
    element: div("workspace", div("toolbar", summary, span("spacer"), sorts), list.element),
    title: "Applications",
    tab: "apps",
    searchHint: "Search applications",
    search: (q) => updateList({ q, name: "" }),
    selectFirst: () => list.selectFirst(),
  };

  /** @param {Partial<Route>} changes */
  function updateList(changes) {
    updateRoute(route, changes);
    const found = searchApplications(survey.applications, route.q);
    const { sort } = route;
    if (sort === "members" || sort === "missing") found.sort((a, b) => b[sort] - a[sort]);
    summary.textContent = pluralize(found.length, "application");
    list.setRows(
      found,
      found.findIndex(({ name }) => name === route.name),
    );
  }
}
