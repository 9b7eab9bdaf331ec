// The player's tabs. Only those in sight are redrawn, and the rest catch up when they are opened.
const inSight = () => [...document.querySelectorAll(".tab-panel")].filter((panel) => panel.offsetParent);
const chosen = () => new URLSearchParams(location.search).get("tab");

function showTab() {
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const wanted = tabs.find((tab) => tab.dataset.tab === chosen()) ?? tabs[0];
  for (const tab of tabs) {
    if (tab === wanted) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
    document.getElementById(tab.dataset.tab).classList.toggle("shown", tab === wanted);
  }
  const isBehind = (panel) => panel.ariaBusy || "leftOut" in panel.dataset || panel.querySelector("[data-unsent]");
  if (inSight().some(isBehind)) window.htmx.trigger(document.body, "screen:outdated");
}

// A link that opens a panel may have been drawn while another tab was shown.
function onThisTab(path) {
  const url = new URL(path, location);
  if (url.pathname !== location.pathname || !chosen()) return path;
  url.searchParams.set("tab", chosen());
  return url.pathname + url.search;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Tabs"] = inSight().map((panel) => panel.id).join(" ");
  if (detail.elt.matches("a[hx-get]")) detail.path = onThisTab(detail.path);
});

document.addEventListener("click", (event) => {
  const tab = event.target.closest("[data-tab]");
  if (!tab) return;
  event.preventDefault();
  history.pushState(null, "", tab.href);
  showTab();
  scrollTo(0, 0);
});
window.addEventListener("popstate", showTab);
window.addEventListener("resize", showTab);
document.addEventListener("htmx:afterSwap", showTab);
