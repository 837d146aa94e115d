/** Text controls. The darker bottom edge gives the 3:1 boundary that a hairline alone lacks. */
export const controlSurface = [
  "w-full min-w-0 rounded-md border border-input border-b-control bg-card px-2.5 transition-colors",
  "placeholder:text-muted-foreground focus-visible:-outline-offset-1",
  "disabled:cursor-not-allowed disabled:border-border disabled:bg-muted disabled:text-muted-foreground",
  "aria-invalid:border-danger aria-invalid:outline-danger",
  // iOS zooms the page when a control with smaller text takes the focus.
  "pointer-coarse:text-base",
].join(" ");

/** Menus and lists that float above the page. */
export const floatingSurface =
  "z-50 animate-in rounded-lg border bg-popover shadow-lg outline-none duration-100 fade-in-0 zoom-in-98";

/** A row in a menu or list. Radix marks the active one `data-highlighted`, and cmdk `data-selected`. */
export const optionSurface = [
  "flex min-h-8 cursor-default select-none items-center gap-2 rounded-md px-2 py-1 -outline-offset-2",
  "data-highlighted:bg-hover data-[selected=true]:bg-hover aria-disabled:opacity-50",
  "[&>svg]:size-4 [&>svg]:shrink-0 [&>svg]:text-muted-foreground",
].join(" ");

export const backdropSurface = "fixed inset-0 z-50 animate-in bg-black/40 fade-in-0 dark:bg-black/60";
