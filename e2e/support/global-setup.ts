import { ensurePages } from "../../cli/launcher/build.js";
import { runStep } from "../../cli/launcher/run.js";
import { findChromium } from "./find-chromium.ts";

export default async function globalSetup(): Promise<void> {
  await ensurePages();
  if (findChromium()) return;
  await runStep({
    command: process.execPath,
    args: ["node_modules/@playwright/test/cli.js", "install", "--only-shell", "chromium"],
    failure: "Playwright could not install its browser. Put a Chromium on PATH, and try again.",
  });
}
