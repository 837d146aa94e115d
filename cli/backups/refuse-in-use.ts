import { DatabaseError } from "../../db/database-error.ts";
import { TroupeError } from "../../server/errors.ts";

/** For the commands that need the database to themselves. */
export const refuseInUse = (doing: string) => (error: unknown) => {
  if (!(error instanceof DatabaseError && error.code === "in_use")) throw error;
  throw new TroupeError(
    "conflict",
    `Troupe is using this database. Stop all of its processes before you ${doing}. Nothing was changed.`,
    { cause: error },
  );
};
