// The names, icons and badges of APIs and applications.

/** @param {Api} api */
function getColorClass(api) {
  return api.status === "missing" ? "error" : api.deprecated ? "warning" : "";
}

/** @param {Kind | "application"} kind */
function renderIcon(kind) {
  return element("span", { class: `icon ${kind}`, title: kind, "aria-hidden": "true" }, kind[0]);
}

/**
 * Shows a name with its parameters shortened and, if qualified, with its class and package.
 * @param {Api} api
 * @param {boolean} qualified
 */
function renderName(api, qualified) {
  const [, name, rest] = (api.name || api.fullName).match(/^(.[^(]*)(.*)$/s) ?? [];
  const owner = api.isMember ? api.parent : undefined;
  const packageName = qualified && (owner ?? api).parent?.name;
  return element(
    "span",
    { class: "name", title: api.fullName },
    ...splitAtSeparators(qualified && owner ? `${owner.name}.${name}` : name),
    span("muted qualified", ...splitAtSeparators(shortenParameters(rest))),
    packageName && " ",
    packageName && span("remark qualifier", ...splitAtSeparators(packageName)),
  );
}

/** @param {Application} application */
function renderApplicationName(application) {
  return span("name plain", application.name);
}

/** @param {Api} api */
function renderBadges(api) {
  return [
    api.status === "missing" && span("badge error", "not in platform"),
    api.status === "unknown" && span("badge", "unknown"),
    api.deprecated && span("badge warning", "deprecated"),
    api.status === "present" &&
      api.note &&
      element("span", { class: "badge", title: api.note }, api.isInherited ? "inherited" : api.note),
  ];
}

/**
 * Says which APIs were surveyed for applications, or returns "" if all were.
 * @param {Application[]} applications
 */
function formatSurveyScope(applications) {
  const maxShown = 8;
  const scopes = applications.flatMap(({ prefixes }) => (prefixes ? [prefixes] : []));
  if (scopes.length === 0) return "";
  const names = [...new Set(scopes.flat())].sort().map((prefix) => `${prefix}*`);
  const omitted = names.length > maxShown ? ` and ${formatNumber(names.length - maxShown)} more` : "";
  const list = names.slice(0, maxShown).join(", ") + omitted;
  if (scopes.length === applications.length && scopes.every((scope) => scope.length === names.length))
    return `The survey covers only ${list}. Other APIs were not surveyed, and may be in use or missing.`;
  return (
    `For ${pluralize(scopes.length, "application")}, the survey covers only some prefixes (${list}). ` +
    "Their other APIs were not surveyed, so counts may be low."
  );
}
