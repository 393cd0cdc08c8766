// Searching by name.

/** A search for APIs. It accepts every spelling that splitName in report/find.go does, and parts of names. */
class Search {
  /** @param {string} text */
  constructor(text) {
    const normalized = normalizeName(text.replace(/::\s*new\b/, ".<init>").replaceAll("...", "[]"));
    // A field's type follows a colon. A return type or a throws clause follows the parameter list.
    const [, name = "", list, closing] =
      normalized.replace(/\s*([.[\]])\s*/g, "$1").match(/^([^(:]*)(?:\(([^)]*)(\))?)?/) ?? [];
    this.words = name.split(/\s+/).flatMap((word) => word.replace(/^[.*]+|[.*]+$/g, "") || []);
    this.name = this.words.join(".");
    /** @type {string[] | undefined} */
    this.parameters = list?.split(/[\s,]+/).filter(Boolean);
    this.hasEmptyParameterList = closing !== undefined && this.parameters?.length === 0;
  }

  get isEmpty() {
    return this.words.length === 0 && this.parameters === undefined;
  }

  /**
   * Returns false for an API that matches only through its parent's name, because it is listed under the parent.
   * @param {Api} api
   */
  isResult(api) {
    if (!this.matches(api)) return false;
    const { parent } = api;
    return (
      !parent ||
      this.words.some((word) => api.normalizedName.includes(word, parent.normalizedName.length)) ||
      !this.matches(parent)
    );
  }

  /** @param {Api} api */
  matches(api) {
    if (!this.words.every((word) => api.normalizedName.includes(word))) return false;
    if (!this.parameters) return true;
    if (api.kind !== "method") return false;
    const types = listParameterTypes(api);
    if (this.hasEmptyParameterList) return types.length === 0;
    return this.parameters.every((word) => types.some((type) => type.includes(word)));
  }

  /**
   * Reports whether the search is the name of api, with at most its qualifiers omitted.
   * @param {Api} api
   */
  isExactMatch(api) {
    if (!hasNameSuffix(api.normalizedName, this.name)) return false;
    const { parameters } = this;
    if (!parameters) return true;
    const types = listParameterTypes(api);
    return types.length === parameters.length && types.every((type, i) => hasNameSuffix(type, parameters[i]));
  }
}

/** @param {Api} method */
function listParameterTypes({ name }) {
  return normalizeName(name.slice(name.indexOf("(") + 1, name.lastIndexOf(")")))
    .split(", ")
    .filter(Boolean);
}

/**
 * @param {string} name
 * @param {string} suffix
 */
function hasNameSuffix(name, suffix) {
  return name.endsWith(suffix) && (name.length === suffix.length || name.at(-suffix.length - 1) === ".");
}

/**
 * @param {Application[]} applications
 * @param {string} text
 */
function searchApplications(applications, text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return applications.filter(({ name, digest }) =>
    words.every((word) => name.toLowerCase().includes(word) || (word.length >= 6 && digest.startsWith(word))),
  );
}
