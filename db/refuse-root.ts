import { statSync } from "node:fs";
import { DatabaseError } from "./database-error.ts";

/** A command under sudo would otherwise keep Troupe from starting again. */
export function refuseRoot(folder: string) {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (process.getuid?.() !== 0 || !found || found.uid === 0) return;
  throw new DatabaseError(
    "other_user",
    `${folder} belongs to another user, and using it as root would leave files that Troupe cannot write. Run this as the user that runs Troupe.`,
  );
}
