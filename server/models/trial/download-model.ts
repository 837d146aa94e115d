import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { excerpt } from "../../text.ts";
import { ModelError } from "../model-error.ts";
import { TRIAL } from "./trial-model.ts";

const FILES = [
  "config.json",
  "generation_config.json",
  "tokenizer_config.json",
  "tokenizer.json",
  "model.safetensors",
];
const STALL_MS = 60_000;
const MAX_BYTES = TRIAL.megabytes * 2e6;

export const isDownloaded = (folder: string) => FILES.every((name) => existsSync(join(folder, name)));

interface Download {
  folder: string;
  hubUrl?: string;
  signal: AbortSignal;
  onBytes: (count: number) => void;
}

/** Those of a download that was killed. One that is under way would have stalled by now. */
async function removeLeftovers(folder: string) {
  for (const name of (await readdir(folder)).filter((name) => name.endsWith(".part"))) {
    const written = await stat(join(folder, name)).catch(() => undefined);
    if (written && Date.now() - written.mtimeMs > STALL_MS) await rm(join(folder, name), { force: true });
  }
}

/** A file gets its name only once it is whole, so a crash leaves nothing that looks finished. */
export async function downloadModel({
  folder,
  hubUrl = "https://huggingface.co",
  signal,
  onBytes,
}: Download) {
  // Several processes may share the folder.
  const partial = join(folder, `${randomUUID()}.part`);
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("nothing arrived for a minute")), STALL_MS);
  let received = 0;
  let remedy = `Check that this computer is online and has ${TRIAL.megabytes} MB free in Troupe's data folder, then try again.`;

  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) {
      received += chunk.length;
      if (received > MAX_BYTES) throw new Error("it is far larger than it should be");
      timer.refresh();
      onBytes(received);
      yield chunk;
    }
  }

  try {
    await mkdir(folder, { recursive: true });
    await removeLeftovers(folder);
    for (const name of FILES.filter((name) => !existsSync(join(folder, name)))) {
      const response = await fetch(`${hubUrl}/${TRIAL.repository}/resolve/main/${name}`, {
        signal: AbortSignal.any([signal, stalled.signal]),
      });
      if (!response.ok || !response.body) {
        await response.body?.cancel();
        remedy = "Try again later, or name a mirror in HF_ENDPOINT.";
        throw new Error(`it answered ${response.status} for ${name}`);
      }
      await pipeline(counted(response.body), createWriteStream(partial, { flush: true }));
      await rename(partial, join(folder, name));
    }
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    signal.throwIfAborted();
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    const said = excerpt(cause instanceof Error ? cause.message : String(cause), 160);
    throw new ModelError(
      "unreachable",
      `The trial model could not be downloaded from ${new URL(hubUrl).host} (${said}). ${remedy}`,
    );
  } finally {
    clearTimeout(timer);
  }
}
