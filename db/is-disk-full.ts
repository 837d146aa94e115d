// Node's codes for no room, no quota and a limit on a file's size, then Postgres's and our own.
const FULL_CODE = /^(ENOSPC|EDQUOT|EFBIG|53100|disk_full)$/;
// Postgres has a code for the first alone, and the last words of the embedded engine come with none.
const FULL_WORDS = /^could not .*: (No space left on device|(Disk )?quota exceeded|File too large)$/i;

export const DISK_FULL =
  "The disk is full, so nothing new can be saved. Free some space where Troupe's database is kept.";

/** Whether a write failed for want of space, so that the same write may succeed once there is some. */
export function isDiskFull(error: unknown): boolean {
  const { code, message, cause }: { code?: unknown; message?: unknown; cause?: unknown } = Object(error);
  return (
    FULL_CODE.test(String(code)) ||
    FULL_WORDS.test(String(message)) ||
    (cause !== undefined && isDiskFull(cause))
  );
}
