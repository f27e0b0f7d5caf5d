const CHANGED = "va-theme-change";

function setTheme(dark: boolean): void {
  document.body.classList.toggle("theme-dark", dark);
  document.body.classList.toggle("theme-light", !dark);
  document.dispatchEvent(new Event(CHANGED));
}

export function followSystemTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", () => setTheme(dark.matches));
  setTheme(dark.matches);
}

export function toggleTheme(): void {
  setTheme(!document.body.classList.contains("theme-dark"));
}

export function onThemeChange(listener: () => void): () => void {
  document.addEventListener(CHANGED, listener);
  return () => document.removeEventListener(CHANGED, listener);
}
