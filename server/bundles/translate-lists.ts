import { inWords } from "../formats/summarise.ts";
import type { Layer, Settings } from "../settings/settings-schema.ts";
import type { BundleJob } from "./bundle-job.ts";
import type { BundleLayer } from "./bundle-schema.ts";

type Who = Settings["allow"];

/** An empty allow list lets everyone in, so one that lost all of its entries holds this. */
const NOBODY = { id: "nobody", name: "Nobody (the imported list had no match)" };

export const isOnlyNobody = ({ roles, people }: Who) =>
  roles.length === 0 && people.map(({ id }) => id).join() === NOBODY.id;

const people = (count: number) => inWords(count, "person", "people");

/** Never wider than it was. The people whom this server lists already stay. */
export function allowListHere(
  job: BundleJob,
  { values, listedPeople }: BundleLayer,
  own: Layer,
  where: string,
) {
  if (!values.allow) return undefined;
  const { roles } = job;
  const list: Who = {
    roles: values.allow.roles.flatMap((role) => roles.only(role) ?? []),
    people: listedPeople.allow > 0 ? (own.allow?.people.filter(({ id }) => id !== NOBODY.id) ?? []) : [],
  };
  const lost = values.allow.roles.flatMap((role) => (roles.only(role) ? [] : roles.whyNot(role)));
  if (listedPeople.allow > list.people.length)
    lost.push(`the file does not name the ${people(listedPeople.allow)} on it`);
  if (lost.length === 0) return list;

  const isEmpty = list.roles.length + list.people.length === 0;
  const effect = isEmpty ? "Nobody is answered there until you edit it" : "Fewer people are answered there";
  const isDeclined = own.allow && !isOnlyNobody(own.allow) && !job.options.replace;
  if (!job.space.platform)
    job.caution(`“Answer only” has no effect in ${job.space.name}, where everyone with a role may chat.`);
  else if (!isDeclined)
    job.caution(`“Answer only” for ${where} is incomplete: ${lost.join("; ")}. ${effect}.`);
  return isEmpty ? { roles: [], people: [NOBODY] } : list;
}

/** Denials add up: those of every layer that a place takes, and those that it has. */
export function denyListHere(
  job: BundleJob,
  layers: BundleLayer[],
  own: Layer,
  where: string,
): Who | undefined {
  const { roles, bundle, space } = job;
  const denied = layers.flatMap(({ values }) => values.deny?.roles ?? []);
  const named = layers.reduce((sum, { listedPeople }) => sum + listedPeople.deny, 0);
  const lost = denied.flatMap((role) => (roles.candidates(role).length > 0 ? [] : roles.whyNot(role)));
  const stillListed = bundle.server.id === space.id ? (own.deny?.people.length ?? 0) : 0;
  if (named > stillListed) lost.push(`the file does not name the ${people(named)} on it`);
  if (lost.length > 0 && !space.platform)
    job.caution(`“Never answer” has no effect in ${space.name}, where everyone with a role may chat.`);
  else if (lost.length > 0)
    job.caution(
      `“Never answer” for ${where} is incomplete: ${lost.join("; ")}. They are answered until you add them.`,
    );

  const found = denied.flatMap(roles.candidates);
  if (found.length === 0) return undefined;
  const all = [...Map.groupBy([...(own.deny?.roles ?? []), ...found], ({ id }) => id).values()];
  return { roles: all.flatMap((same) => same.slice(0, 1)), people: own.deny?.people ?? [] };
}
