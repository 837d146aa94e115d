import { TroupeError } from "../server/errors.ts";

const CAUSES: Record<string, string> = {
  EEXIST: "That exists already. Name another file, or add --force.",
  ENOENT: "Its folder does not exist. Check the path.",
  ENOTDIR: "Its folder does not exist. Check the path.",
  EISDIR: "That is a folder. Name a file in it.",
  EACCES: "This user may not write there.",
  EROFS: "That place cannot be written to.",
  ENOSPC: "The disk is full.",
};

/** What to throw when a file that the user named cannot be written. */
export function explainFileError(file: string, cause: unknown) {
  const known = CAUSES[Object(cause).code];
  return known ? new TroupeError("invalid", `${file}: ${known}`, { cause }) : cause;
}
