import { eq } from "drizzle-orm";
import { providers } from "../../../db/schema/index.ts";
import { found } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";
import { findModel, findProvider } from "./load-catalogue.ts";

// The owner manages every connection, and a server's admins manage that server's own.

export async function findManagedProvider(caller: Caller, id: string) {
  const rows = await caller.db
    .select({ spaceId: providers.spaceId })
    .from(providers)
    .where(eq(providers.id, id));
  const { spaceId } = found(rows, "connection");
  requireScopeAdmin(caller.actor, { spaceId });
  return findProvider(caller, id, spaceId);
}

export async function findManagedModel(caller: Caller, id: string) {
  const entry = await findModel(caller, id);
  requireScopeAdmin(caller.actor, { spaceId: entry.spaceId });
  return entry;
}
