import { placeName } from "../../spaces/channel-path.ts";
import { carriesTo, type Places } from "./places.ts";

/** The audience columns of a row. */
export interface Audience {
  channelId: string | null;
  privateTo: string | null;
  ageRestricted: boolean;
  shared: boolean;
}

const isAdult = (places: Places, { ageRestricted, channelId }: Audience) =>
  ageRestricted || places.get(channelId ?? "")?.ageRestricted === true;

const isForAll = (places: Places, { shared, privateTo, channelId }: Audience) =>
  shared || (!privateTo && (!channelId || places.get(channelId)?.openness === "everyone"));

/** Whether `b` may be used wherever `a` may, as the channels are now. Only then can `b`'s words move into `a`. */
export function isNoWider(places: Places, a: Audience, b: Audience) {
  if (isAdult(places, b) && !isAdult(places, a)) return false;
  if (isForAll(places, b)) return true;
  if (isForAll(places, a)) return false;
  if (b.privateTo) return a.privateTo === b.privateTo;
  const [here, source] = [places.get(a.channelId ?? ""), places.get(b.channelId ?? "")];
  if (!here || !source) return false;
  // What is public goes to many places, so it is no narrower than one closed channel.
  return here.openness === "members" ? source.openness === "members" : carriesTo(source, here);
}

/** Where something may be used now, as a label: "Whole server", "Only #staff", "Only Ada’s private chats". */
export function describeAudience(places: Places, audience: Audience, personName?: string | null) {
  const { privateTo, channelId, shared } = audience;
  const adult = isAdult(places, audience) ? ", in age-restricted channels" : "";
  if (isForAll(places, audience)) return `Whole server${adult}${shared ? " (shared)" : ""}`;
  if (privateTo) return `Only ${personName ? `${personName}’s` : "your"} private chats`;
  const place = places.get(channelId ?? "");
  if (place?.openness === "members") return `Members of the server${adult}`;
  const circle = places.get(place?.circleId ?? "");
  return circle ? `Only ${placeName(circle)}` : "Nowhere";
}
