// What every page has: the theme switch, and links to copy.
const YEAR_SECONDS = 365 * 24 * 60 * 60;

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

function copy(button) {
  document.getElementById(button.dataset.copy).select();
  // There is no clipboard API on a plain-HTTP LAN address.
  if (document.execCommand("copy")) button.querySelector("span").textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-switch-theme]")) switchTheme();
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
});

for (const field of document.querySelectorAll("[data-own-zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
