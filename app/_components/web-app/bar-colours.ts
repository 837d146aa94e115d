/** For the browser's own bars. They continue the page's header, whose colour is `--sidebar`. */
export const BAR_COLOURS = { light: "#f7f6f7", dark: "#0d0c0f" };
