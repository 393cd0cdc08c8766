// The panel beside the tree.

/**
 * @param {Survey} survey
 * @param {Api} api
 * @returns {Content[]}
 */
function renderApiDetails(survey, api) {
  const ancestors = [api.parent?.parent, api.parent].flatMap((ancestor) => ancestor ?? []);
  return [
    div("breadcrumbs", span("kind", api.kind), ...ancestors.map((ancestor) => renderApiLink(ancestor, ancestor.name))),
    element("h2", {}, renderName(api, false)),
    div("badges", ...renderBadges(api)),
    api.note && paragraph("muted", `${api.note[0].toUpperCase()}${api.note.slice(1)}.`),
    div(
      "total",
      span("figure", formatNumber(api.count)),
      span("muted", ` of ${pluralize(survey.applications.length, "application")}`),
      span("spacer"),
      formatPercent(survey.getFraction(api.count)),
    ),
    renderBar(survey.getFraction(api.count), getColorClass(api)),
    api.isMember &&
      api.direct < api.count &&
      paragraph(
        "muted",
        `That includes ${formatNumber(api.count - api.direct)} using it only through a subclass that inherits it.`,
      ),
    renderCoverage(survey, api),
    renderSupertypeCalls(survey, api),
    renderUsers(survey, api),
  ];
}

/**
 * @param {Survey} survey
 * @param {Api} api
 */
function renderCoverage(survey, api) {
  const { length } = api.children;
  if (!survey.platform || length === 0) return undefined;
  const all = api.kind === "package" ? pluralize(length, "class", "classes") : pluralize(length, "member");
  const usedCount = api.children.filter(filters.used).length;
  return renderSection(
    "Coverage",
    paragraph("", `${formatNumber(usedCount)} of its ${all} in use, ${formatNumber(length - usedCount)} unused`),
    renderBar(usedCount / length, "neutral"),
  );
}

/**
 * @param {Survey} survey
 * @param {Api} api
 */
function renderSupertypeCalls(survey, api) {
  const more = (api.possibleCallerCount ?? 0) - api.count;
  if (more <= 0) return undefined;
  const links = api.supertypeMethods
    .map((i) => survey.apis[i])
    .map((method) =>
      renderApiLink(
        method,
        renderName(method, true),
        span("spacer"),
        span("count", `${formatNumber(method.direct)} directly`),
      ),
    );
  return renderSection(
    "Through supertypes",
    paragraph("muted", `Calls from ${pluralize(more, "more application")} may dispatch here.`),
    div("links", ...links),
  );
}

/**
 * @param {Survey} survey
 * @param {Api} api
 */
function renderUsers(survey, api) {
  if (api.count === 0) return undefined;
  const users = survey.sets.listMembers(api.users).map((index) => survey.applications[index]);
  const renderUser = (/** @type {Application} */ application) =>
    element(
      "a",
      { href: formatApplicationHref(application, { at: api.fullName }) },
      renderApplicationName(application),
    );
  return renderSection("Used by", renderIncrementally("links", users, 100, renderUser));
}

/**
 * Lists the missing and deprecated APIs that an application uses.
 * @param {Survey} survey
 * @param {number} index
 */
function renderRisks(survey, index) {
  /**
   * @param {string} heading
   * @param {string} status the name of a filter
   * @param {(api: Api) => boolean} isRoot whether an API stands for itself in the sample
   */
  const renderRiskSection = (heading, status, isRoot) => {
    const maxShown = 12;
    const apis = selectApis(survey, [status]).filter((api) => survey.sets.has(api.users, index));
    const formatLink = (/** @type {string} */ at) =>
      formatApplicationHref(survey.applications[index], { show: ["used", status], at });
    const links = apis
      .filter(isRoot)
      .slice(0, maxShown)
      .map((api) => element("a", { href: formatLink(api.fullName) }, renderName(api, true)));
    const more =
      apis.length > links.length &&
      element("a", { class: "more", href: formatLink("") }, `See all ${formatNumber(apis.length)}`);
    return apis.length > 0 && renderSection(heading, div("links", ...links), more);
  };
  return [
    renderRiskSection(`Not in ${survey.platform}`, "missing", (api) => api.isMissingRoot),
    renderRiskSection("Deprecated", "deprecated", (api) => api.isDeprecatedRoot),
  ];
}

function renderHelp() {
  const keys = { "/": "search", "↑ ↓": "move", "→ ←": "expand, collapse", Enter: "open", Esc: "clear the search" };
  return [
    renderSection(
      "Reading a row",
      paragraph(
        "muted",
        "The number and the bar count the applications in the survey that use it. " +
          "For a method, sN and the pale bar add those that call it on a supertype. " +
          "Select a row to see which they are.",
      ),
    ),
    renderSection("Keys", ...Object.entries(keys).map(([key, effect]) => div("key", element("kbd", {}, key), effect))),
  ];
}
