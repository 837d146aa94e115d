import { and, asc, eq } from "drizzle-orm";
import { spaces } from "../../db/schema/index.ts";
import { botStatus } from "../platforms/bot-status.ts";
import { listLiveProcesses } from "../processes/live-processes.ts";
import type { Platform } from "../runs/platform.ts";
import type { Caller, Services } from "../services.ts";
import { channelHealth } from "../spaces/channel-health.ts";
import { isOpen } from "../spaces/find-space.ts";
import {
  causeOf,
  counted,
  type Finding,
  PATIENCE_MS,
  type Unreadable,
  unlessBlocked,
  verdictsOn,
} from "./finding.ts";

/** Each costs a few requests, which count against the running bot's rate limit. */
const MOST_SPACES = 10;

export async function checkBots(services: Services, unreadable: Unreadable): Promise<Finding[]> {
  const checks = services.platforms.all.map(({ platform }) =>
    unlessBlocked(platform.id, unreadable, () => checkBot(services, platform)),
  );
  return (await Promise.all(checks)).flat();
}

/** Asks the platform about a token. It needs no database, and opens no session. */
export async function checkToken(platform: Platform, token: string): Promise<Finding[]> {
  const { ok, warning, failed } = verdictsOn(platform.id);
  const { name, problems, warnings = [] } = await platform.inspect(token, AbortSignal.timeout(PATIENCE_MS));
  return [
    ok(`${platform.label} accepts the token of ${name}.`),
    ...problems.map(failed),
    ...warnings.map(warning),
  ];
}

async function checkBot(services: Services, platform: Platform): Promise<Finding[]> {
  const token = await services.platforms.token(platform.id);
  if (!token) return [verdictsOn(platform.id).ok("No bot is set up.")];
  const findings = await checkToken(platform, token);

  const connection = await checkConnection(services, platform);
  const isNews = connection && !findings.some(({ message }) => message === connection.message);
  return [...findings, ...(isNews ? [connection] : []), ...(await checkRights(services, platform))];
}

async function checkConnection({ db }: Services, platform: Platform) {
  const { ok, warning, failed } = verdictsOn(platform.id);
  if ((await listLiveProcesses(db)).length === 0) return undefined;
  const { state, problem, shards } = await botStatus(db, platform.id);
  if (problem) return failed(problem);
  if (state === "online")
    return ok(shards.length > 1 ? `Its ${shards.length} shards are online.` : "It is online.");
  return warning("It is still connecting. If that lasts for minutes, the log has the cause.");
}

async function checkRights(services: Services, { id, label, setup }: Platform): Promise<Finding[]> {
  const { db, home } = services;
  const { ok, warning } = verdictsOn(id);
  const accepted = and(eq(spaces.platform, id), isOpen);
  const total = await db.$count(spaces, accepted);
  if (total === 0)
    return [
      warning(
        `The bot is in no accepted ${setup.spaceWord}. Invite it from the ${label} page, or accept one on the Servers page.`,
      ),
    ];

  const actor = { personId: home.ownerId, via: "operator", isOwner: true, roles: new Map() } as const;
  const oldest = await db
    .select()
    .from(spaces)
    .where(accepted)
    .orderBy(asc(spaces.createdAt))
    .limit(MOST_SPACES);
  const findings: Finding[] = [];
  for (const space of oldest) {
    const problem = await whatIsInTheWay({ ...services, actor }, space.id).catch(causeOf);
    if (problem) findings.push(warning(`${space.name}: ${problem}`));
  }
  const checked = counted(oldest.length, setup.spaceWord);
  const which = total > oldest.length ? `the oldest ${checked} of ${total}` : checked;
  return findings.length > 0 ? findings : [ok(`The bot has its permissions in ${which}.`)];
}

async function whatIsInTheWay(caller: Caller, spaceId: string) {
  const health = await channelHealth(caller, { spaceId }, AbortSignal.timeout(PATIENCE_MS));
  const channels = health?.channels.filter(({ enabled }) => enabled) ?? [];
  const lacking = channels.filter(({ missing }) => missing.length > 0);
  const permissions = new Set(lacking.flatMap(({ missing }) => missing.map(({ permission }) => permission)));
  const where =
    lacking.length > 3
      ? counted(lacking.length, "channel")
      : lacking.map(({ name }) => `#${name}`).join(", ");
  const lacks =
    lacking.length > 0 ? [`The bot lacks ${[...permissions].join(", ")} in ${where}. ${health?.remedy}`] : [];
  return [...lacks, ...new Set(channels.flatMap(({ problems }) => problems))].join(" ");
}
