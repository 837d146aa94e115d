import { count } from "../prompt/quantities.ts";

export const entryCount = (entries: number) => `${count(entries)} ${entries === 1 ? "entry" : "entries"}`;
