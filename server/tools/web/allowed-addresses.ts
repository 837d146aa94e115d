import { eq } from "drizzle-orm";
import type { z } from "zod";
import { allowedAddresses } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { requireFreshSignIn } from "../../accounts/fresh-sign-in.ts";
import { record } from "../../audit/record.ts";
import { TroupeError, unconflicted } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { excerpt } from "../../text.ts";
import { parseAllowance } from "./allowance.ts";
import type { allowedAddressesSchema } from "./web-schema.ts";

export async function getAllowedAddresses({ db, actor }: Caller) {
  requireOwner(actor);
  const [row] = await db.select().from(allowedAddresses);
  return { entries: row?.entries ?? [], version: row?.version ?? 0 };
}

export async function saveAllowedAddresses(caller: Caller, input: z.infer<typeof allowedAddressesSchema>) {
  const { db, actor } = caller;
  requireFreshSignIn(actor);
  const unclear = input.entries.find((entry) => !parseAllowance(entry));
  if (unclear !== undefined) {
    throw new TroupeError(
      "invalid",
      `“${excerpt(unclear, 60)}” is not a host or a range. Write it like wiki.lan, 192.168.1.20:8080 or 10.0.0.0/24, without http://.`,
    );
  }
  const before = await getAllowedAddresses(caller);
  const set = { entries: [...new Set(input.entries)], version: input.version + 1 };
  const unchanged = eq(allowedAddresses.version, input.version);
  await db.transaction(async (tx) => {
    const saved = await tx
      .insert(allowedAddresses)
      .values(set)
      .onConflictDoUpdate({ target: allowedAddresses.only, set, setWhere: unchanged })
      .returning();
    unconflicted(saved, "the allowed addresses");
    const [from = "", to = ""] = [before, set].map(({ entries }) => entries.join(", ") || "None");
    await record(tx, actor, {
      action: "tools",
      summary: "changed the private addresses that may be fetched",
      changes: [{ label: "Addresses", from, to }],
    });
  });
  return set;
}
