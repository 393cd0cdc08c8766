// The data that htmldata.go puts in the page.

/**
 * @typedef {"error" | "warning" | "note"} Severity
 *
 * @typedef {object} ReportData
 * @property {string} title
 * @property {string} version
 * @property {string} heading
 * @property {string} remarks
 * @property {{ path: string, reason: string }[]} [skipped]
 * @property {boolean} isIncomplete
 * @property {string} [increment]
 * @property {{ fixed: number, unchanged: number, changes: string[] | null }} [comparison]
 * @property {ReleaseRange[]} [ranges]
 * @property {Record<string, string>} [rules]
 * @property {Cause[]} causes the most likely to fail first
 * @property {Archive[]} archives
 * @property {Problem[]} problems
 * @property {Member[]} members
 * @property {Record<number, string | undefined>[]} sources
 *
 * @typedef {object} Cause
 * @property {number} index
 * @property {string} sentence
 * @property {string} [section]
 * @property {boolean} [isExcluded]
 * @property {string} [reach]
 * @property {string[]} [users]
 * @property {string[]} [possibleUsers]
 * @property {Site[]} sites the most severe first
 *
 * @typedef {number[]} Site the index of a problem, and then the index of a member and a line for each frame
 *
 * @typedef {object} Problem
 * @property {string} analyzer
 * @property {string} kind
 * @property {Severity} severity
 * @property {string} message
 * @property {string} [advice]
 * @property {string} [guard]
 * @property {string} [throws]
 * @property {string} [module]
 * @property {string} [dependencies]
 * @property {number} [conflict]
 * @property {boolean} [isDuplicate]
 *
 * @typedef {{ name: string, file?: string, archive?: number, source?: number }} Member
 * @typedef {Member & { line: number }} Frame
 * @typedef {{ name: string, path: string, coordinates?: string }} Archive
 *
 * @typedef {object} ReleaseRange
 * @property {string} title
 * @property {string} [summary]
 * @property {{ release: number, errorCount: number, isUnloadable?: boolean, section: string }[]} releases
 * @property {string[]} [bounds] the titles of their sections
 */

/** @type {Severity[]} */
const severities = ["error", "warning", "note"];

/** @returns {Promise<ReportData>} */
async function loadReport() {
  /** @type {ReportData} */
  const report = { causes: [], problems: [], members: [], ...(await decompressElement("report").json()) };
  report.causes.forEach((cause, index) => (cause.index = index));
  return report;
}

/**
 * @param {ReportData} report
 * @param {Site} site
 */
function getProblem(report, site) {
  return report.problems[site[0]];
}

/**
 * Returns the archive that contains a site. Its name is "" if there is none.
 * @param {ReportData} report
 * @param {Site} site
 */
function getArchive(report, site) {
  return report.archives[report.members[site[1]].archive ?? 0];
}

/**
 * Returns the location of a site, followed by its callers.
 * @param {ReportData} report
 * @param {Site} site
 * @returns {Frame[]}
 */
function listFrames(report, site) {
  const frames = [];
  for (let i = 1; i < site.length; i += 2) frames.push({ ...report.members[site[i]], line: site[i + 1] });
  return frames;
}
