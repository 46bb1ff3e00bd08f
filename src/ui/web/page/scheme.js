// Not a module: it runs before the first paint, so that the page never flashes in the wrong scheme.

document.documentElement.dataset.scheme =
  sessionStorage.getItem("last-scheme") ?? localStorage.getItem("last-scheme") ?? "auto";
