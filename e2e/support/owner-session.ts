import { eq } from "drizzle-orm";
import { accounts } from "../../db/schema/index.ts";
import type { startInProcess } from "./in-process.ts";

type Started = Pick<Awaited<ReturnType<typeof startInProcess>>, "db" | "troupe" | "visitor">;

/** The owner in a browser, who signed in that long ago. The API key is refused where a fresh sign-in is needed. */
export async function ownerSession(t: Started, minutesAgo = 0) {
  const personId = t.troupe().services.home.ownerId;
  await t.db.insert(accounts).values({ personId, username: "owner", passwordHash: "" }).onConflictDoNothing();
  const [{ id, sessionVersion }] = await t.db.select().from(accounts).where(eq(accounts.personId, personId));
  return t.visitor({ accountId: id, version: sessionVersion, signedInAt: Date.now() - minutesAgo * 60_000 });
}
