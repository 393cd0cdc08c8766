// The first view: totals and charts.

const chartRows = 10;

/**
 * @param {Survey} survey
 * @param {Route} route
 * @returns {View}
 */
function renderOverview(survey, route) {
  const { platform, applications, partlySurveyed } = survey;
  const missing = selectApis(survey, ["used", "missing"]);
  const deprecated = selectApis(survey, ["used", "deprecated"]);
  const affectedCount = applications.filter((application) => application.missing > 0).length;
  const surveyedApi = partlySurveyed.length > 0 ? "surveyed API" : "API";
  const unknownCount = selectApis(survey, ["used"]).filter((api) => api.status === "unknown").length;

  const tiles = div(
    "tiles",
    renderTile("Applications", formatNumber(applications.length), formatHref("apps")),
    renderCoverageTile(survey, "Classes used", (api) => api.kind === "class"),
    renderCoverageTile(survey, "Members used", (api) => api.isMember),
    platform &&
      renderTile(
        `Missing ${surveyedApi}s`,
        formatNumber(missing.length),
        formatHref("api", { show: ["used", "missing"] }),
        element(
          "a",
          { href: formatHref("apps", { sort: "missing" }) },
          `in ${pluralize(affectedCount, "application")}`,
        ),
      ),
  );
  const cards = div(
    "cards",
    renderMostUsedCard(survey, route),
    platform &&
      renderCard(
        `Not in ${platform}`,
        renderSeeAllLink("missing", missing),
        renderRanking(
          survey,
          collapseMissingPackages(missing.filter((api) => api.isMissingRoot)),
          unknownCount > 0
            ? `${pluralize(unknownCount, "API")} could not be checked. No other ${surveyedApi} is missing.`
            : `The platform has every ${surveyedApi} in use.`,
        ),
      ),
    renderHistogramCard(survey),
    platform &&
      renderCard(
        "Deprecated and in use",
        renderSeeAllLink("deprecated", deprecated),
        renderRanking(
          survey,
          deprecated.filter((api) => api.isDeprecatedRoot),
          `No ${surveyedApi} in use is deprecated.`,
        ),
      ),
  );
  const subject = pluralize(applications.length, "application uses", "applications use");
  const part = partlySurveyed.length > 0 && partlySurveyed.length === applications.length ? "part of " : "";
  const content = renderDocument(
    platform ? `How ${subject} ${part}${platform}` : `What ${subject}`,
    partlySurveyed.length > 0 && paragraph("notice", formatSurveyScope(applications)),
    survey.warning && paragraph("notice", `${survey.warning}.`),
    !platform && paragraph("muted", "Give tass a --release or --platform to see unused and missing APIs too."),
    tiles,
    cards,
  );
  return { element: content, title: "Overview", tab: "overview" };
}

/**
 * Replaces the classes of a missing package with the package, so that they do not fill the chart.
 * @param {Api[]} missing
 */
function collapseMissingPackages(missing) {
  return [
    ...new Set(
      missing.map((api) => (api.parent?.status === "missing" && api.parent.children.length > 1 ? api.parent : api)),
    ),
  ];
}

/**
 * @param {Survey} survey
 * @param {string} label
 * @param {(api: Api) => boolean} isCounted
 */
function renderCoverageTile(survey, label, isCounted) {
  const [usedCount, unusedCount] = ["used", "unused"].map(
    (name) => selectApis(survey, [name]).filter(isCounted).length,
  );
  return renderTile(
    label,
    formatNumber(usedCount),
    formatHref("api"),
    survey.platform &&
      element("a", { href: formatHref("api", { show: "unused" }) }, `${formatNumber(unusedCount)} unused`),
    survey.platform && renderBar(usedCount / Math.max(1, usedCount + unusedCount)),
  );
}

/**
 * @param {string} status the name of a filter
 * @param {Api[]} apis
 */
function renderSeeAllLink(status, apis) {
  const href = formatHref("api", { show: ["used", status] });
  return apis.length > 0 && element("a", { href }, `See all ${formatNumber(apis.length)}`);
}

/**
 * @param {Survey} survey
 * @param {Route} route
 */
function renderMostUsedCard(survey, route) {
  const body = div("");
  /** @param {string} level */
  const showLevel = (level) => {
    const apis = survey.apis.filter((api) => api.count > 0 && (api.isMember ? "member" : api.kind) === level);
    setChildren(body, renderRanking(survey, apis, "No API is used."));
  };
  const initialLevel = route.level || "class";
  showLevel(initialLevel);
  const levels = { package: "Packages", class: "Classes", member: "Members" };
  const toggles = renderToggleGroup("Level", levels, initialLevel, (level) => {
    updateRoute(route, { level });
    showLevel(level);
  });
  return renderCard("Most used", toggles, body);
}

/**
 * Charts the most used of some APIs.
 * @param {Survey} survey
 * @param {Api[]} apis
 * @param {string} emptyText
 */
function renderRanking(survey, apis, emptyText) {
  if (apis.length === 0) return paragraph("empty", emptyText);
  const top = apis.toSorted((a, b) => b.count - a.count).slice(0, chartRows);
  const rows = top.map((api) => {
    const link = renderApiLink(
      api,
      renderName(api, true),
      renderBar(api.count / top[0].count, getColorClass(api)),
      span("count", formatNumber(api.count)),
      span("count muted", formatPercent(survey.getFraction(api.count))),
    );
    link.title = api.note;
    return link;
  });
  return div("chart", ...rows);
}

/**
 * Renders a histogram of members by number of users, with logarithmic bins.
 * @param {Survey} survey
 */
function renderHistogramCard(survey) {
  const total = survey.applications.length;
  const ratio = Math.max(2, (total + 1) ** (1 / chartRows));
  const members = survey.apis.filter((api) => api.isMember && api.count > 0);
  const bins = [];
  for (let low = 1; low <= total;) {
    const high = Math.min(total, Math.ceil(low * ratio) - 1);
    const count = members.filter((api) => low <= api.count && api.count <= high).length;
    bins.push({
      label: low === high ? pluralize(low, "application") : `${formatNumber(low)} to ${formatNumber(high)}`,
      count,
    });
    low = high + 1;
  }
  const maxCount = Math.max(1, ...bins.map((bin) => bin.count));
  const rows = bins.map(({ label, count }) =>
    div("bin", span("", label), renderBar(count / maxCount, "neutral"), span("count", formatNumber(count))),
  );
  return renderCard("Members by number of users", undefined, div("chart", ...rows));
}
