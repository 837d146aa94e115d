import type { Browser } from "@playwright/test";

const MARK = "Policy violation: ";

/** Collects what the content security policy blocks, in every context that the browser opens from now on. */
export function watchPolicy(browser: Browser) {
  const blocked: string[] = [];
  const { newContext } = browser;
  browser.newContext = async (options) => {
    const context = await newContext.call(browser, options);
    context.on("console", (message) => {
      if (message.text().startsWith(MARK)) blocked.push(message.text().slice(MARK.length));
    });
    // The event also tells of a blocked `eval` whose error was caught, which the console does not.
    await context.addInitScript((mark) => {
      addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI, sourceFile }) =>
        console.debug(`${mark}${effectiveDirective} ${blockedURI} in ${sourceFile || location.href}`),
      );
    }, MARK);
    return context;
  };
  return { blocked, [Symbol.dispose]: () => void Object.assign(browser, { newContext }) };
}
