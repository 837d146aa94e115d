import { mkdir, rename, rm } from "node:fs/promises";

/** Fills a folder under another name and then renames it, so that a crash never leaves half of it. */
export async function createWhole(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${folder}.partial`;
  await rm(draft, { recursive: true, force: true });
  // Private even in a data folder that was made by hand.
  await mkdir(draft, { recursive: true, mode: 0o700 });
  try {
    await fill(draft);
    await rm(folder, { recursive: true, force: true });
    await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
