/** Who may hear what, from lists of readers. It shares nothing with the product's rule. */

export type Name = "Ada" | "Bram" | "Cy";
export type Server = "Tavern" | "Inn";

/** "Lurker" never speaks, and stands for everybody else. Bram moderates the Tavern. */
export const MEMBERS: Record<Server, string[]> = {
  Tavern: ["Ada", "Bram", "Lurker"],
  Inn: ["Ada", "Cy", "Lurker"],
};

export interface Room {
  name: string;
  kind: "channel" | "thread" | "dm" | "web";
  /** A direct message moves to the server where its person last spoke. */
  server: Server;
  parent?: Room;
  /** Where it is not everybody, or for a thread those of its channel. */
  only?: string[];
  adult?: boolean;
}

export interface Marker {
  word: string;
  kind: "journal" | "fact" | "file" | "note";
  by: Name;
  room: Room;
  server: Server;
  wasAdult: boolean;
  deleted?: boolean;
}

export const isPrivate = ({ kind }: Room) => kind === "dm" || kind === "web";

export const isAdult = (room: Room) => Boolean((room.parent ?? room).adult);

export function readersOf(room: Room): string[] {
  const around = room.parent ? readersOf(room.parent) : MEMBERS[room.server];
  return around.filter((name) => room.only?.includes(name) ?? true);
}

export function mayHear(here: Room, { room, server, wasAdult, deleted }: Marker) {
  if (deleted) return false;
  if (here === room) return true;
  if (!readersOf(here).every((name) => readersOf(room).includes(name))) return false;
  if (isPrivate(room)) return isPrivate(here);
  if (here.server !== server || ((wasAdult || isAdult(room)) && !isAdult(here))) return false;
  if (readersOf(room).includes("Lurker")) return true;
  const isPrivateThread = room.parent && room.only;
  return !isPrivateThread && (here.parent ?? here) === (room.parent ?? room);
}

/** Personas keep their memories by server, also of a private conversation. */
export const mustRecall = (here: Room, marker: Marker) =>
  mayHear(here, marker) && here.server === marker.server && (!marker.wasAdult || isAdult(here));

/** What people said themselves is no secret from them. */
export const maySee = (viewer: Name, { room, kind, by, deleted }: Marker) =>
  !deleted && (readersOf(room).includes(viewer) || (by === viewer && kind !== "note"));
