import { randomUUID } from "node:crypto";
import type { processes } from "../../db/schema/index.ts";
import { createAlarm } from "../alarm.ts";
import type { ProcessRole } from "./roles.ts";

export interface ThisProcess {
  /** Its row in `processes`. */
  readonly id: string;
  /** Empty until it starts, and so for a command. */
  roles: readonly ProcessRole[];
  /** The other live ones, as of its last heartbeat. */
  others: (typeof processes.$inferSelect)[];
  /** A ring brings the next heartbeat forward. */
  readonly heartbeat: ReturnType<typeof createAlarm>;
}

export const createThisProcess = (): ThisProcess => ({
  id: randomUUID(),
  roles: [],
  others: [],
  heartbeat: createAlarm(),
});

export const othersWith = ({ others }: ThisProcess, role: ProcessRole) =>
  others.filter(({ roles }) => roles.includes(role));
