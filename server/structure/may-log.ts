import { carriesTo, placesOf } from "../memory/audience/places.ts";
import type { Settings } from "../settings/settings-schema.ts";
import type { Channel } from "../spaces/channel-path.ts";

/** Whether all who can read the log can read the place at the end of `path`, and are old enough for it. */
export function mayLog(path: readonly Channel[], log: Channel, memberRole: Settings["memberRole"]) {
  const places = placesOf([...path, log], memberRole);
  const [source, here] = [places.get(path.at(-1)?.id ?? ""), places.get(log.id)];
  if (!source || !here || here.gone || (source.ageRestricted && !here.ageRestricted)) return false;
  if (carriesTo(source, here)) return true;

  // Two closed channels. Where the source denies anybody, one of the log's readers may hold that role as well.
  const deniesSome = path.some(
    ({ kind, access }) => kind !== "category" && access.some(({ reads }) => !reads),
  );
  const readers = log.access.filter(({ reads }) => reads);
  return log.restricted && !deniesSome && readers.every(({ id }) => source.canBeReadBy([id]));
}
