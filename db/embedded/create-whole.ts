import { mkdir, rename, rm } from "node:fs/promises";

/** Fills a folder under another name and then renames it, so that a crash never leaves half of it. */
export async function createWhole<Result>(
  folder: string,
  fill: (draft: string) => Promise<Result>,
): Promise<Result> {
  const draft = `${folder}.partial`;
  await rm(draft, { recursive: true, force: true });
  // Private even in a data folder that was made by hand.
  await mkdir(draft, { recursive: true, mode: 0o700 });
  try {
    const result = await fill(draft);
    await rm(folder, { recursive: true, force: true });
    await rename(draft, folder);
    return result;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
