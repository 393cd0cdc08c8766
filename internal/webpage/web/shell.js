// The frame of a page: its tabs, search field and theme. It shows the view that the URL names.

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {string} title
 * @property {string} tab the key of its tab
 * @property {string} [searchHint]
 * @property {(text: string) => void} [search] if absent, a search opens the searchView
 * @property {() => void} [selectFirst] moves the focus from the search field to the results
 *
 * @typedef {object} Views
 * @property {string} title
 * @property {Record<string, string>} tabs labels by view name
 * @property {string} searchView
 * @property {string} searchHint
 * @property {(name: string) => View} render
 */

/** @param {() => Promise<Views>} load */
async function startShell(load) {
  setUpTheme();
  try {
    runShell(await load());
  } catch (error) {
    setChildren(getElementById("view"), paragraph("empty", `This page could not be shown: ${error}`));
    throw error;
  }
}

/** @param {Views} views */
function runShell(views) {
  const main = getElementById("view");
  const search = /** @type {HTMLInputElement} */ (getElementById("search"));
  getElementById("title").textContent = views.title;
  let view = showView();
  focusView();

  addEventListener("hashchange", () => {
    view = showView();
    focusView();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.defaultPrevented) return;
    flushURLUpdate();
    history.replaceState({ linkIndex: [...main.querySelectorAll("a")].indexOf(link) }, "");
  });
  search.oninput = () => {
    if (view.search) return view.search(search.value);
    flushURLUpdate();
    history.pushState(null, "", formatHref(views.searchView, { q: search.value }));
    view = showView();
  };
  search.onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    view.selectFirst?.();
  };
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      search.focus();
      search.select();
    } else if (event.key === "Escape" && search.value && !event.defaultPrevented) {
      search.value = "";
      view.search?.("");
      if (document.activeElement === document.body) focusView();
    }
  });

  function showView() {
    const { view: name, parameters } = parseLocation();
    const shown = views.render(name);
    setChildren(main, shown.element);
    document.title = `${shown.title} · ${views.title} · tass`;
    search.value = parameters.get("q") ?? "";
    search.placeholder = shown.searchHint ?? views.searchHint;
    const tabs = Object.entries(views.tabs).map(([tab, label]) =>
      element("a", { href: formatHref(tab), "aria-current": tab === shown.tab ? "page" : undefined }, label),
    );
    setChildren(getElementById("tabs"), ...tabs);
    return shown;
  }

  /** Focuses the view's list or else, after Back, the link that left the view. */
  function focusView() {
    const link = main.querySelectorAll("a")[history.state?.linkIndex];
    focusFirstVisible(...main.querySelectorAll(".list"), link, ...main.querySelectorAll("[tabindex]"));
  }
}

/** The theme is the system's until the button is pressed. */
function setUpTheme() {
  const { style } = document.documentElement;
  const accessStorage = (/** @type {() => void} */ access) => {
    try {
      access();
    } catch {
      // A preview in a mail program or on a CI server may have no storage.
    }
  };
  accessStorage(() => (style.colorScheme = localStorage.getItem("theme") ?? ""));
  getElementById("theme").onclick = () => {
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
    accessStorage(() => localStorage.setItem("theme", style.colorScheme));
  };
}
