import type { Queryable } from "../../db/database.ts";
import { listLiveProcesses, missingRoles } from "../processes/live-processes.ts";
import { counted, type Finding, verdictsOn } from "./finding.ts";

const { ok, warning, failed } = verdictsOn("processes");

const WITHOUT = {
  web: "the dashboard and the API are down",
  gateway: "the bots hear nothing",
  worker: "nobody is answered",
};

export async function checkProcesses(db: Queryable): Promise<Finding[]> {
  const live = await listLiveProcesses(db);
  if (live.length === 0) return [ok("No Troupe is running on this database.")];
  const findings = missingRoles(live).map((role) =>
    failed(
      `No process has the role ${role}, so ${WITHOUT[role]}. Start one with “troupe start --role ${role}”.`,
    ),
  );
  const versions = [...new Set(live.map(({ version }) => version))];
  if (versions.length > 1)
    findings.push(
      warning(`Versions ${versions.join(" and ")} are running together. Restart the older processes.`),
    );
  const each = live.map(({ roles, host, pid }) => `${roles.join("+")} on ${host} (pid ${pid})`);
  return [ok(`${counted(live.length, "is", "are")} running: ${each.join(", ")}.`), ...findings];
}
