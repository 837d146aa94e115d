import { chromium } from "@playwright/test";
import { findChromium } from "../../support/find-chromium.ts";

/** A browser's page, signed in as the owner. */
export async function ownersPage(stack: AsyncDisposableStack, url: string, password: string) {
  const browser = stack.use(
    await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] }),
  );
  const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
  const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
  await page.request.post("/api/auth/callback/credentials", {
    form: { csrfToken, username: "owner", password },
    headers: { origin: url },
  });
  return page;
}
