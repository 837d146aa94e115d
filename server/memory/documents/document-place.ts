import { isNull, ne, or, sql } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { among } from "../audience/reach.ts";

/** A channel's document is for that channel and its threads, however many others could read it there. */
export const documentBelongsIn = ({ path }: Pick<Cascade, "path">) =>
  sql`${or(
    ne(memories.kind, "document"),
    isNull(memories.channelId),
    among(
      memories.channelId,
      path.map(({ id }) => id),
    ),
  )}`;
