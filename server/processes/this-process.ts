import { randomUUID } from "node:crypto";
import { PROCESS_ROLES, type ProcessRole } from "./roles.ts";

export interface ThisProcess {
  /** Its row in `processes`. */
  readonly id: string;
  /** Empty until it starts, and so for a command. */
  roles: readonly ProcessRole[];
}

export const createThisProcess = (): ThisProcess => ({ id: randomUUID(), roles: [] });

export const hasEveryRole = (roles: readonly ProcessRole[]) =>
  PROCESS_ROLES.every((role) => roles.includes(role));
