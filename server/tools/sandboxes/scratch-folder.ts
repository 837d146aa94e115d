import { constants } from "node:fs";
import { chmod, mkdtemp, open, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { requirePicture } from "../../files/images.ts";

const MAX_IMAGES = 4;
const MAX_IMAGE_BYTES = 8 * 1024 * 1024;

/** Gives a job an empty folder, and removes it afterwards. */
export async function withScratch<Result>(job: (folder: string) => Promise<Result>) {
  const folder = await mkdtemp(join(tmpdir(), "troupe-scratch-"));
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 2 });
  try {
    return await job(folder);
  } finally {
    await remove().catch(() => unlock(folder).then(remove));
  }
}

async function unlock(folder: string) {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await unlock(join(folder, entry.name));
  }
}

/** The first few pictures that a program left at the top of its folder. */
export async function imagesIn(folder: string) {
  const names = (await readdir(folder)).filter((name) => /\.(png|jpe?g|gif|webp)$/i.test(name));
  const images: Uint8Array[] = [];
  for (const name of names.sort().slice(0, 5 * MAX_IMAGES)) {
    if (images.length === MAX_IMAGES) break;
    const image = await readPicture(join(folder, name)).catch(() => undefined);
    if (image) images.push(image);
  }
  return images;
}

async function readPicture(path: string) {
  // It is read outside the sandbox, where a link could lead to any file and a pipe would never end.
  await using file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const stats = await file.stat();
  if (!stats.isFile() || stats.size > MAX_IMAGE_BYTES) return undefined;
  const bytes = await file.readFile();
  requirePicture(bytes);
  return bytes;
}
