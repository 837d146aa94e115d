import { parentPort, workerData } from "node:worker_threads";
import { TroupeError } from "../../../errors.ts";
import { parseDocument } from "./parse-document.ts";
import type { Hints, ReaderAnswer } from "./reading.ts";

const { bytes, hints }: { bytes: Uint8Array; hints: Hints } = workerData;

function refusal(error: unknown): ReaderAnswer {
  if (!(error instanceof TroupeError))
    return { code: "invalid", message: "That file is damaged or cut short. Download or export it again." };
  return { code: error.code === "too_large" ? "too_large" : "invalid", message: error.message };
}

parentPort?.postMessage(
  await parseDocument(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), hints).then(
    (reading): ReaderAnswer => ({ reading }),
    refusal,
  ),
);
