import { and, eq } from "drizzle-orm";
import { identities } from "../../db/schema/index.ts";
import type { Caller, Services } from "../services.ts";

/** Somebody whom Troupe knows, with no role anywhere: enough to manage their own data. */
export async function formerMember(
  services: Services,
  platform: string,
  userId: string,
): Promise<Caller | undefined> {
  const [known] = await services.db
    .select()
    .from(identities)
    .where(and(eq(identities.platform, platform), eq(identities.platformId, userId)));
  return (
    known && {
      ...services,
      actor: { personId: known.personId, via: "session", isOwner: false, roles: new Map() },
    }
  );
}
