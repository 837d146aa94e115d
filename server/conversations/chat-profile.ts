import { eq } from "drizzle-orm";
import { conversations, people } from "../../db/schema/index.ts";
import { notForKeys } from "../api-keys/open-to-keys.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import type { Profile } from "./chat-schema.ts";
import { bothLanes } from "./lanes.ts";
import { findOwnChat } from "./web-chats.ts";

const EMPTY: Profile = { name: "", pronouns: "", description: "" };

export const profileColumns = (profile: Profile | null) => ({
  userName: profile?.name || null,
  userProfile: profile && { pronouns: profile.pronouns, description: profile.description },
});

/** The caller's usual profile and, given a chat, the one that it has in its place. */
export async function readProfiles({ db, actor }: Caller, { id }: { id?: string }) {
  const person = found(await db.select().from(people).where(eq(people.id, actor.personId)), "person");
  const usual = person.profile ?? EMPTY;
  const { userName, userProfile } = id
    ? await findOwnChat(db, actor, id)
    : { userName: null, userProfile: null };
  return {
    /** What they are called where no profile has a name. */
    accountName: person.name,
    usual,
    inChat: userName || userProfile ? { ...(userProfile ?? usual), name: userName ?? "" } : null,
  };
}

/** With a chat, for that alone, where null goes back to the usual one. Without, the usual one. */
export async function setProfile(
  { db, actor, events }: Caller,
  input: { id?: string; profile: Profile | null },
) {
  const { id, profile } = input;
  if (id) {
    const { laneOf } = await findOwnChat(db, actor, id);
    await db
      .update(conversations)
      .set(profileColumns(profile))
      .where(bothLanes(laneOf ?? id));
  } else {
    // The usual profile holds in every server.
    if (actor.scope) throw notForKeys();
    await db.update(people).set({ profile }).where(eq(people.id, actor.personId));
    await events.publish(db, `chats:${actor.personId}`);
  }
}
