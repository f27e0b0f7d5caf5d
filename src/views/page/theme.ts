const CHANGED = "va-theme-change";

const KEY = "theme";

const systemTheme = matchMedia("(prefers-color-scheme: dark)");
const isDark = (): boolean => (localStorage.getItem(KEY) ?? (systemTheme.matches ? "dark" : "light")) === "dark";

function applyTheme(): void {
  document.body.classList.toggle("theme-dark", isDark());
  document.body.classList.toggle("theme-light", !isDark());
  document.dispatchEvent(new Event(CHANGED));
}

/** Shows the theme that the person chose, or else the system's. */
export function restoreTheme(): void {
  systemTheme.addEventListener("change", applyTheme);
  applyTheme();
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const wantsDark = !document.body.classList.contains("theme-dark");
  if (wantsDark === systemTheme.matches) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, wantsDark ? "dark" : "light");
  applyTheme();
}

export function onThemeChange(listener: () => void): () => void {
  document.addEventListener(CHANGED, listener);
  return () => document.removeEventListener(CHANGED, listener);
}
