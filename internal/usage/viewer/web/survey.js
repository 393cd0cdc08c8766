// The data that data.go puts in the page.

/**
 * @typedef {"package" | "class" | "field" | "method"} Kind
 *
 * @typedef {object} RawNode
 * @property {Kind} kind
 * @property {string} name
 * @property {number} [count]
 * @property {Span} [users]
 * @property {number} [direct]
 * @property {number} [possibleCallerCount]
 * @property {number[]} [supertypeMethods]
 * @property {"present" | "missing" | "unknown"} [status]
 * @property {string} [note]
 * @property {boolean} [deprecated]
 *
 * @typedef {object} Application
 * @property {string} name
 * @property {string} digest
 * @property {number} classes
 * @property {number} members
 * @property {number} missing
 * @property {string[]} [prefixes] the surveyed class name prefixes, unless the whole platform was surveyed
 *
 * @typedef {object} RawSurvey
 * @property {string} title
 * @property {string} platform
 * @property {string} warning
 * @property {Application[]} applications
 * @property {RawNode[]} nodes
 */

/** A package, class or member. */
class Api {
  /**
   * @param {RawNode} raw
   * @param {number} index
   * @param {Api | undefined} parent
   */
  constructor(raw, index, parent) {
    this.index = index;
    this.parent = parent;
    /** @type {Api[]} */
    this.children = [];
    this.kind = raw.kind;
    this.name = raw.name;
    /** @type {string} */
    this.fullName = parent?.name ? `${parent.fullName}.${raw.name}` : raw.name || "(unnamed package)";
    /** @type {string} The search key: the normalized full name without parameters. */
    this.normalizedName = (parent?.name ? `${parent.normalizedName}.` : "") + normalizeName(raw.name.split(/[(:]/)[0]);
    this.count = raw.count ?? 0;
    this.direct = raw.direct ?? 0;
    this.users = raw.users ?? [0, 0];
    this.possibleCallerCount = raw.possibleCallerCount;
    this.supertypeMethods = raw.supertypeMethods ?? [];
    this.status = raw.status;
    this.note = raw.note ?? "";
    this.deprecated = raw.deprecated ?? false;
  }

  get isMember() {
    return this.kind === "field" || this.kind === "method";
  }

  /** Whether this is a missing class, or a missing member of a class that is present. */
  get isMissingRoot() {
    return this.status === "missing" && (this.kind === "class" || (this.isMember && this.parent?.status !== "missing"));
  }

  get isDeprecatedRoot() {
    return this.deprecated && !this.parent?.deprecated && !this.isInherited;
  }

  get isInherited() {
    return this.note.startsWith("inherited");
  }
}

class Survey {
  /**
   * @param {RawSurvey} raw
   * @param {Sets} sets
   */
  constructor(raw, sets) {
    this.title = raw.title;
    this.platform = raw.platform;
    this.warning = raw.warning;
    this.applications = raw.applications;
    this.sets = sets;
    /** @type {Api[]} In preorder. */
    this.apis = [];
    /** @type {Api[]} */
    this.packages = [];
    for (const node of raw.nodes) {
      const pkg = node.kind === "package" ? undefined : this.packages.at(-1);
      const parent = node.kind === "class" ? pkg : pkg?.children.at(-1);
      const api = new Api(node, this.apis.length, parent);
      (parent?.children ?? this.packages).push(api);
      this.apis.push(api);
    }
    /** The applications for which only some prefixes were surveyed. */
    this.partlySurveyed = raw.applications.filter(({ prefixes }) => prefixes);
    /** The most used come first. */
    this.apisByCount = this.apis.toSorted((a, b) => b.count - a.count);
  }

  static async load() {
    const [text, sets] = await Promise.all([
      decompressElement("survey").json(),
      decompressElement("sets").arrayBuffer(),
    ]);
    return new Survey(text, new Sets(sets));
  }

  /** @param {string} fullName */
  findApi(fullName) {
    return fullName ? this.apis.find((api) => api.fullName === fullName) : undefined;
  }

  /** @param {number} count */
  getFraction(count) {
    return count / Math.max(1, this.applications.length);
  }
}
