import { useEffect } from "react";

/** Asks before a link, a reload or a closed tab throws edits away. */
export function useLeaveWarning(active: boolean): void {
  useEffect(() => {
    if (!active) return;
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    // The router changes pages without unloading, so clicks on links are caught before it sees them.
    window.addEventListener("click", confirmLink, { signal, capture: true });
    return () => listening.abort();
  }, [active]);
}

const confirmLeaving = () => window.confirm("Leave this page and lose your unsaved changes?");

/** For a button that leaves the page through the router, which no listener sees. */
export const mayLeave = () => !document.querySelector("[data-unsaved-changes]") || confirmLeaving();

function confirmLink(event: MouseEvent) {
  if (!opensAnotherPageHere(event) || confirmLeaving()) return;
  event.preventDefault();
  event.stopPropagation();
}

function opensAnotherPageHere(event: MouseEvent): boolean {
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return false;
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.target === "_blank" || link.hasAttribute("download"))
    return false;
  return (
    link.origin === location.origin && link.pathname + link.search !== location.pathname + location.search
  );
}
