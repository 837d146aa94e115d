import { and, eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { expressions, files } from "../../db/schema/index.ts";
import { found, TroupeError } from "../errors.ts";
import { PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import { findSpace } from "../spaces/find-space.ts";
import type { StoredExpression } from "./collection.ts";
import { MAX_EXPRESSION_BYTES } from "./expression-schema.ts";
import { inspectPicture } from "./inspect-picture.ts";

const DEADLINE_MS = 20_000;

interface Picture {
  mediaType: string;
  content: Buffer;
}

export async function storePicture(db: Queryable, spaceId: string, { mediaType, content }: Picture) {
  const stored = await db
    .insert(files)
    .values({ spaceId, purpose: "expression", mediaType, content })
    .returning({ id: files.id });
  return found(stored, "picture").id;
}

/** A native one's picture is fetched when first needed, and kept. A link never is. Fails with a `TroupeError`. */
export async function loadPicture(
  services: Services,
  row: StoredExpression,
  signal: AbortSignal,
): Promise<Picture> {
  const { db } = services;
  if (row.fileId) return found(await db.select().from(files).where(eq(files.id, row.fileId)), "picture");

  const { platform } = await findSpace(db, row.spaceId);
  if (row.kind === "link" || !row.url || !platform || row.pictureProblem) {
    throw new TroupeError(
      "not_found",
      row.pictureProblem ?? `“${row.name}” has no picture that Troupe can show.`,
    );
  }
  const unchanged = and(eq(expressions.id, row.id), eq(expressions.url, row.url));
  const picture = await fetchPicture(services, platform, row.url, signal).catch(async (error) => {
    if (error instanceof TroupeError && error.code !== "unavailable") {
      await db.update(expressions).set({ pictureProblem: error.message }).where(unchanged);
    }
    throw error;
  });
  await db.transaction(async (tx) => {
    const [now] = await tx.select().from(expressions).where(unchanged).for("update");
    if (!now || now.fileId) return;
    const fileId = await storePicture(tx, row.spaceId, picture);
    await tx.update(expressions).set({ fileId }).where(unchanged);
  });
  return picture;
}

/** The code `unavailable` says that another try may succeed. */
async function fetchPicture({ platforms }: Services, platform: string, url: string, signal: AbortSignal) {
  const { label } = platforms.get(platform).platform;
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  const client = await platforms.client(platform).catch((cause) => {
    throw cause instanceof PlatformError ? new TroupeError("unavailable", cause.message, { cause }) : cause;
  });
  const bytes = await client
    .download(url, MAX_EXPRESSION_BYTES, AbortSignal.any([signal, deadline]))
    .catch((cause) => {
      signal.throwIfAborted();
      throw cause instanceof PlatformError && !cause.retryable && !deadline.aborted
        ? new TroupeError("not_found", `${label} would not hand over its picture.`, { cause })
        : new TroupeError("unavailable", `${label} did not answer when asked for its picture. Try again.`, {
            cause,
          });
    });
  return inspectPicture(bytes);
}
