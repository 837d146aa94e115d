import { timeZoneSchema } from "./schedule-schema.ts";

const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];
const AREAS = [...new Set(ZONES.flatMap((zone) => (zone.includes("/") ? zone.split("/", 1) : [])))];

const folded = (text: string) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").trim().replace(/\s+/g, "_").toLowerCase();

/** By its name or its city's. A bare offset or an abbreviation is none, since it knows no daylight saving. */
export function findTimeZone(typed: string) {
  const wanted = folded(typed);
  const listed = ZONES.find((zone) => folded(zone) === wanted || folded(zone).endsWith(`/${wanted}`));
  if (listed) return listed;
  // The list has some cities only under an older name, such as Calcutta and Kiev.
  const names = wanted.includes("/") ? [wanted] : AREAS.map((area) => `${area}/${wanted}`);
  const known = names.find((name) => timeZoneSchema.safeParse(name).success);
  return known && new Intl.DateTimeFormat("en", { timeZone: known }).resolvedOptions().timeZone;
}

export const timeZonesLike = (typed: string) => [
  ...new Set(
    [findTimeZone(typed) ?? [], ZONES.filter((zone) => folded(zone).includes(folded(typed)))].flat(),
  ),
];
