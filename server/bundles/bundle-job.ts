import type { ImportJob } from "../imports/import-job.ts";
import type { Caller } from "../services.ts";
import type { Bundle } from "./bundle-schema.ts";
import type { PlaceMatches } from "./match-places.ts";
import type { RoleMatches } from "./match-roles.ts";
import type { Verdict } from "./plan.ts";
import type { Pictures } from "./prepare-pictures.ts";

/** The storing of a server's configuration. The maps lead from an id in the file to one in this server. */
export interface BundleJob extends ImportJob {
  /** Its `db` must not be used, as the transaction is open. */
  caller: Caller;
  bundle: Bundle;
  pictures: Pictures;
  places: PlaceMatches;
  roles: RoleMatches;
  modelIds: Map<string, string>;
  personaIds: Map<string, string>;
  presetIds: Map<string, string>;
  bookIds: Map<string, string>;
  step(verdict: Verdict, subject: string, ...details: string[]): void;
  caution(text: string): void;
}

/** Where the file's server-wide, channel or persona setting applies here. Empty if that is nowhere. */
export function scopesOf(
  { bundle, places, personaIds }: BundleJob,
  { channelId, personaId }: { channelId: string | null; personaId: string | null },
): { channelId: string | null; personaId: string | null; name: string }[] {
  if (channelId)
    return places
      .heirsOf(channelId)
      .map(({ id, label }) => ({ channelId: id, personaId: null, name: label }));
  if (!personaId) return [{ channelId, personaId, name: "the whole server" }];
  const id = personaIds.get(personaId);
  const name = bundle.personas.find((persona) => persona.id === personaId)?.name;
  return id && name ? [{ channelId, personaId: id, name }] : [];
}

/** Why `scopesOf` found nothing. */
export const whyNowhere = ({ places }: BundleJob, { channelId }: { channelId: string | null }) =>
  channelId ? places.whyNot(channelId) : "Its persona is not in the file.";
