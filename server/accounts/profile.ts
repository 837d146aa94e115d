import { eq } from "drizzle-orm";
import { accounts, people } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { passwordLock } from "./set-password.ts";

export async function getProfile(caller: Caller) {
  const { db, actor, home } = caller;
  const { name, account } = found(
    await db
      .select({ name: people.name, account: accounts })
      .from(people)
      .leftJoin(accounts, eq(accounts.personId, people.id))
      .where(eq(people.id, actor.personId)),
    "person",
  );
  return {
    name,
    username: account?.username ?? null,
    isOwner: actor.isOwner,
    homeSpaceId: home.spaceId,
    passwordLockedBy: passwordLock(caller, account),
  };
}

export async function renameSelf({ db, actor }: Caller, { name }: { name: string }) {
  await db.update(people).set({ name }).where(eq(people.id, actor.personId));
}
