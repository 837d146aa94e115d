import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { totalmem } from "node:os";
import { dirname } from "node:path";
import type { Config } from "../../server/config.ts";
import { type Finding, sized, verdictsOn } from "../../server/doctor/finding.ts";
import { OLDEST_MAJOR } from "../launcher/find-node.js";

const DISK_FULL_BYTES = 100e6;
const DISK_LOW_BYTES = 1e9;

export function checkNode(version = process.versions.node): Finding {
  const { ok, failed } = verdictsOn("node");
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Number.parseInt(version, 10) >= OLDEST_MAJOR
    ? ok(`Node ${version} on ${process.platform} ${process.arch}, with ${sized(memory)} of memory.`)
    : failed(
        `Node ${version} is too old. Start Troupe through its "troupe" command, which brings Node ${OLDEST_MAJOR}.`,
      );
}

export function checkDataFolder({ dataDir }: Config): Finding[] {
  const { ok, failed } = verdictsOn("data-folder");
  let nearest = dataDir;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  const orMove = "or set TROUPE_DATA_DIR to another folder.";
  if (!statSync(nearest).isDirectory()) return [failed(`${nearest} is a file. Move it, ${orMove}`)];

  const { bavail, bsize } = statfsSync(nearest);
  const disk = checkDisk(bavail * bsize);
  try {
    accessSync(nearest, constants.W_OK | constants.X_OK);
  } catch {
    return [
      failed(
        `This user may not write to ${nearest}. Run this as the user that runs Troupe, give it access, ${orMove}`,
      ),
      disk,
    ];
  }
  return [
    ok(nearest === dataDir ? `${dataDir} can be written to.` : `${dataDir} is made when it is first needed.`),
    disk,
  ];
}

export function checkDisk(freeBytes: number): Finding {
  const { ok, warning, failed } = verdictsOn("disk");
  const free = `${sized(freeBytes)} is free where the data folder is.`;
  if (freeBytes >= DISK_LOW_BYTES) return ok(free);
  const verdict = freeBytes < DISK_FULL_BYTES ? failed : warning;
  return verdict(`Only ${free} Free some space: the database, its backups and upgrades all need it.`);
}
