// The views that show the tree: of all applications, and of one.

/**
 * @param {Survey} survey
 * @param {Route} route
 * @returns {View}
 */
function renderApiView(survey, route) {
  const usageLabels = survey.platform ? { used: "Used", unused: "Unused", all: "All" } : undefined;
  return { ...renderExplorer(survey, route, -1, usageLabels), title: "APIs", tab: "api" };
}

/**
 * @param {Survey} survey
 * @param {Route} route
 * @returns {View}
 */
function renderApplicationView(survey, route) {
  const index = survey.applications.findIndex(({ name }) => name === route.name);
  if (index < 0)
    return {
      element: renderDocument(`This survey has no application named ${route.name}`),
      title: route.name,
      tab: "apps",
    };
  const application = survey.applications[index];
  const { name, digest, missing, prefixes } = application;
  const view = renderExplorer(survey, route, index, { used: "Used", alone: "Only here" });
  const statusBadge = missing
    ? span("badge error", `${pluralize(missing, "API")} not in ${survey.platform}`)
    : span(
        prefixes ? "badge" : "badge good",
        `${prefixes ? "no surveyed API" : "nothing"} missing from ${survey.platform}`,
      );
  view.element.prepend(
    div(
      "heading",
      element("h1", {}, name),
      survey.platform && statusBadge,
      span("spacer"),
      digest && element("code", { class: "muted", title: digest }, `digest ${digest.slice(0, 12)}`),
      prefixes && paragraph("notice", formatSurveyScope([application])),
    ),
  );
  return { ...view, title: name, tab: "apps", searchHint: "Search this application" };
}

/**
 * @param {Survey} survey
 * @param {Route} route
 * @param {number} application or -1 for all
 * @param {Record<string, string> | undefined} usageLabels the label of each filter by number of users
 * @returns {Omit<View, "title" | "tab">}
 */
function renderExplorer(survey, route, application, usageLabels) {
  const statusLabels = { "": "Any status", missing: "Missing", deprecated: "Deprecated" };
  const initialFilters = listFilterNames(route);
  const selectedFilters = {
    usage: initialFilters.find((name) => name in (usageLabels ?? {})) ?? (application < 0 ? "all" : "used"),
    status: initialFilters.find((name) => name in statusLabels) ?? "",
  };
  const detail = element("aside", { "aria-label": "Details" });
  const summary = element("span", { class: "muted summary", role: "status" });
  const tree = new Tree(survey, route, showDetails, renderEmptyResult);
  const prefix = element("input", {
    class: "prefix",
    placeholder: "Prefix: java.util.",
    "aria-label": "Prefix",
    spellcheck: "false",
    value: route.prefix,
  });
  prefix.oninput = () => applyChanges({ prefix: prefix.value });
  const sortLabels = { count: "Most used", name: "Name" };
  const toolbar = div(
    "toolbar",
    usageLabels && renderFilterGroup("usage", usageLabels),
    survey.platform && renderFilterGroup("status", statusLabels),
    prefix,
    span("spacer"),
    summary,
    renderToggleGroup("Sort", sortLabels, route.sort || "count", (sort) => {
      updateRoute(route, { sort });
      showQuery(new Query(survey, route, application));
    }),
  );
  showQuery(new Query(survey, route, application));
  return {
    element: div("workspace", toolbar, div("split", tree.list.element, detail)),
    search: (q) => applyChanges({ q, at: "", open: [] }),
    selectFirst: () => tree.list.selectFirst(),
  };

  /**
   * @param {"usage" | "status"} group
   * @param {Record<string, string>} labels
   */
  function renderFilterGroup(group, labels) {
    return renderToggleGroup(`Filter by ${group}`, labels, selectedFilters[group], (name) => {
      selectedFilters[group] = name;
      applyChanges({ show: Object.values(selectedFilters).filter(Boolean) });
    });
  }

  /**
   * Changes the query. The selection remains only if it still matches.
   * @param {Partial<Route>} changes
   */
  function applyChanges(changes) {
    updateRoute(route, { ...changes, row: "", closed: [] });
    const query = new Query(survey, route, application);
    const selected = survey.findApi(route.at);
    if (selected && !query.matchesFilter[selected.index]) updateRoute(route, { at: "" });
    showQuery(query);
  }

  /** @param {Query} query */
  function showQuery(query) {
    tree.show(query);
    summary.textContent = query.isSearch
      ? pluralize(query.roots.length, "match", "matches")
      : formatApiCounts(query.total);
  }

  /** @param {Api | undefined} api */
  function showDetails(api) {
    detail.classList.toggle("selected", api !== undefined);
    if (!api) return setChildren(detail, ...(application < 0 ? [] : renderRisks(survey, application)), ...renderHelp());
    const close = renderButton("Close", "more close", () => {
      tree.list.setCursor(-1);
      tree.select(undefined);
      tree.list.element.focus();
    });
    setChildren(detail, close, ...renderApiDetails(survey, api));
    detail.scrollTop = 0;
  }

  function renderEmptyResult() {
    const unfiltered = { ...createEmptyRoute(), q: route.q, show: ["all"] };
    const { roots, isSearch } = new Query(survey, unfiltered, -1);
    const label = `Show ${pluralize(roots.length, "match", "matches")} among all APIs`;
    return div(
      "",
      paragraph("", "Nothing matches."),
      isSearch && roots.length > 0 && element("a", { href: formatHref("api", unfiltered) }, label),
      application < 0 && paragraph("", formatSurveyScope(survey.applications)),
    );
  }
}
