// Light or dark: the system's, until the reader picks one for this tab.

const darkness = matchMedia("(prefers-color-scheme: dark)");

/**
 * Browsers deny storage to some files and frames.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function startTheme() {
  const follow = () => {
    const picked = withStorage((storage) => storage.getItem("opflip-theme"));
    document.documentElement.dataset.theme = picked ?? (darkness.matches ? "dark" : "light");
  };
  darkness.addEventListener("change", follow);
  follow();
}

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const theme = dataset.theme === "dark" ? "light" : "dark";
  dataset.theme = theme;
  withStorage((storage) => storage.setItem("opflip-theme", theme));
}
