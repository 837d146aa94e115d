import { TroupeError } from "../errors.ts";

/** Refuses a body past the limit from its header, or else as soon as it has grown that far. */
export async function readBody(request: Request, maxBytes: number) {
  const tooLarge = () =>
    new TroupeError(
      "too_large",
      `That is larger than ${maxBytes / 1024 / 1024} MB, which is the most that fits here.`,
    );
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
