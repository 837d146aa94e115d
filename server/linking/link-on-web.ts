import { bots } from "../../db/schema/index.ts";
import { WEB } from "../conversations/conversation.ts";
import { TroupeError } from "../errors.ts";
import type { Caller } from "../services.ts";
import { listOwnSpaces } from "../spaces/own-spaces.ts";
import { accountsOf } from "./describe-person.ts";
import { createCode, describeRequest, type Side } from "./link-requests.ts";

/** A leaked key must not be a way to take over its holder's private memory for good. */
export function webSide({ actor }: Caller): Side {
  if (actor.via !== "session")
    throw new TroupeError("forbidden", "A key cannot link or unlink accounts. Sign in to the dashboard.");
  return { personId: actor.personId, on: WEB };
}

export async function describeLinks(caller: Caller) {
  const side = webSide(caller);
  const own = await listOwnSpaces(caller);
  return {
    accounts: await accountsOf(caller, caller.db, side.personId),
    request: await describeRequest(caller, side),
    /** Those that their direct messages may use. */
    servers: own.map(({ space: { id, name }, picked }) => ({ id, name, picked })),
  };
}

/** With the bots to which the code can be given, and for those that have one, an address that does so. */
export async function createCodeOnWeb(caller: Caller) {
  const { db, platforms } = caller;
  const side = webSide(caller);
  const { code, expiresAt } = await createCode(caller, side);
  const held = await accountsOf(caller, db, side.personId);
  const connected = await db.select().from(bots);
  const places = platforms.all.flatMap(({ platform }) => {
    const name = connected.find((bot) => bot.platform === platform.id)?.name;
    if (!name || held.some(({ on }) => on === platform.id)) return [];
    return { label: platform.label, url: platform.commandUrl?.(name, "link", code) ?? null };
  });
  return { code, expiresAt, places };
}
