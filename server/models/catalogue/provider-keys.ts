import { TroupeError } from "../../errors.ts";
import type { ProviderAccess } from "../model-target.ts";
import { type Destination, isAmong } from "./addresses.ts";
import type { AccessFields, ProviderFields } from "./catalogue-schemas.ts";
import { type Catalogue, type CatalogueProvider, openAddresses } from "./load-catalogue.ts";
import { sameDestination } from "./model-variables.ts";

/** What a form describes, with the stored key if the form leaves the key alone. */
export function accessOf(fields: AccessFields, stored?: ProviderAccess): ProviderAccess {
  const destination = { kind: fields.kind, baseUrl: fields.baseUrl || null };
  if (fields.kind === "openai-compatible" && !fields.baseUrl) {
    throw new TroupeError("invalid", "Enter the server's address, such as http://localhost:11434/v1.");
  }
  if (fields.key !== undefined || !stored?.apiKey) return { ...destination, apiKey: fields.key || null };
  if (sameDestination(stored, destination)) return { ...destination, apiKey: stored.apiKey };
  throw new TroupeError(
    "invalid",
    "The saved key is never sent to a new address. Enter the key for this one.",
  );
}

/** The spare keys that a form describes, in clear. */
export function spareKeysOf(wanted: ProviderFields["spareKeys"], to: Destination, saved?: CatalogueProvider) {
  const stored = saved?.storedSpareKeys ?? [];
  const keys = (wanted ?? [...stored.keys()]).map((entry) => {
    if (typeof entry === "string") return entry;
    const kept = stored[entry];
    if (!saved || !kept)
      throw new TroupeError("conflict", "That spare key is no longer saved. Reload the page.");
    if (sameDestination(saved.stored, to)) return kept;
    throw new TroupeError(
      "invalid",
      "Saved spare keys are never sent to a new address. Remove them, or enter them again.",
    );
  });
  return [...new Set(keys.filter(Boolean))];
}

/** Holds a server's own connection to a key of its own, and to the addresses that are open to it. */
export function requireOpenAddress(catalogue: Catalogue, access: ProviderAccess) {
  if (!isAmong(openAddresses(catalogue), access)) {
    throw new TroupeError(
      "forbidden",
      "A server's own key works only with the providers in the list. The owner can offer another address on the Models page.",
    );
  }
  if (!access.apiKey) throw new TroupeError("invalid", "Enter this server's own key for the provider.");
}
