import { checkToken } from "../../server/doctor/check-bots.ts";
import { checkModelVariables } from "../../server/doctor/check-models.ts";
import { attempt, type Finding, unlessBlocked } from "../../server/doctor/finding.ts";
import type { Environment } from "../environment/load-config.ts";
import { wirePlatforms } from "../wire-platforms.ts";
import { checkAddress } from "./check-address.ts";
import { checkInstallation } from "./check-installation.ts";
import { checkDataFolder, checkNode } from "./check-machine.ts";
import { readSettings, type Settings } from "./read-settings.ts";

export async function diagnose(env: Environment, folder: string): Promise<Finding[]> {
  const settings = readSettings(env, folder);
  const [dataFolder, address, installation] = await Promise.all([
    attempt("data-folder", async () => checkDataFolder(settings.config)),
    attempt("address", () => checkAddress(settings)),
    checkInstallation(settings),
  ]);
  const wasExamined = installation.some(({ check }) => check === "models");
  const rest = wasExamined ? [] : await checkVariablesAlone(settings);
  return [checkNode(), ...settings.findings, ...dataFolder, ...address, ...installation, ...rest];
}

/** With the database out of reach, the variables may still name a model and bots. */
async function checkVariablesAlone({ config, unreadable }: Settings) {
  const checks = await Promise.all([
    unlessBlocked("models", unreadable, () => checkModelVariables(config)),
    ...wirePlatforms(config).map(({ platform, variable: { value } }) =>
      unlessBlocked(platform.id, unreadable, async () => (value ? checkToken(platform, value) : [])),
    ),
  ]);
  return checks.flat();
}
