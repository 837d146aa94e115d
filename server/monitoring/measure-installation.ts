import { isNotNull, sql } from "drizzle-orm";
import { Gauge, Registry } from "prom-client";
import { backupsIn, listBackups } from "../../db/backups/backup-folder.ts";
import { bots, providerHealth, silences } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { botStatus } from "../platforms/bot-status.ts";
import { listLiveProcesses } from "../processes/live-processes.ts";
import { PROCESS_ROLES, type ProcessRole } from "../processes/roles.ts";
import type { Services } from "../services.ts";
import { loadBacklog } from "./load-backlog.ts";

type Sample = [labels: Record<string, string>, value: number];

/** What the database says now, which is the same whichever process is asked. */
export async function measureInstallation({ db, config, platforms }: Services): Promise<Registry> {
  const registry = new Registry();
  function gauge(name: string, help: string, read: number | Sample[]) {
    const samples: Sample[] = typeof read === "number" ? [[{}, read]] : read;
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    const made = new Gauge({ name: `troupe_${name}`, help, labelNames, registers: [registry] });
    for (const [labels, value] of samples) made.set(labels, value);
  }

  const backlog = await loadBacklog(db);
  gauge("open_runs", "Runs that have not ended.", [
    [{ state: "waiting" }, backlog.waitingRuns],
    [{ state: "running" }, backlog.runningRuns],
    [{ state: "awaiting_approval" }, backlog.runsAwaitingApproval],
  ]);
  gauge("queue_oldest_wait_seconds", "How long the oldest waiting run has waited.", backlog.oldestRunWait);
  gauge("outbox_messages", "Messages that are not delivered.", [
    [{ state: "waiting" }, backlog.waitingMessages],
    [{ state: "scheduled" }, backlog.scheduledMessages],
    [{ state: "undelivered" }, backlog.undeliveredMessages],
  ]);
  gauge(
    "outbox_oldest_wait_seconds",
    "How long the oldest due message has waited.",
    backlog.oldestMessageWait,
  );

  const lately = sql`reason in ('server_busy', 'overloaded') and created_at > now() - interval '5 minutes'`;
  const refused = await db.$count(silences, lately);
  gauge("queue_recent_refusals", "Messages that a full queue refused in the last five minutes.", refused);

  const states: Sample[] = [];
  const shardsDown: Sample[] = [];
  for (const wired of platforms.all) {
    const platform = wired.platform.id;
    const status = await botStatus(db, platform);
    // The token may be in the gateways' environment alone.
    const isOn =
      (await platforms.token(platform)) !== null || (status.gateways.length > 0 && status.shards.length > 0);
    const current = isOn ? status.state : "off";
    for (const state of bots.state.enumValues) states.push([{ platform, state }, Number(state === current)]);
    shardsDown.push([
      { platform },
      isOn ? status.shards.filter(({ state }) => state !== "online").length : 0,
    ]);
  }
  gauge("bot_state", "1 for the state that a bot is in.", states);
  gauge("bot_shards_offline", "A bot's shards that are not online.", shardsDown);

  const live = await listLiveProcesses(db);
  const inRole = (role: ProcessRole): Sample => [
    { role },
    live.filter(({ roles }) => roles.includes(role)).length,
  ];
  gauge("processes", "Live processes that have a role.", PROCESS_ROLES.map(inRole));

  const heldBack = await db.$count(providerHealth, isNotNull(providerHealth.probeAt));
  gauge("providers_held_back", "Model connections that keep failing, and are not being asked.", heldBack);

  const size = sql`select pg_database_size(current_database())::float8 as bytes`;
  const { bytes } = found(await db.execute<{ bytes: number }>(size), "database");
  gauge("database_size_bytes", "The database's tables and indexes.", bytes);

  // A folder that cannot be read has no backup to offer, and is no fault of the database's.
  const [newest] = await listBackups(backupsIn(config.dataDir)).catch(() => []);
  const madeAt = Number(newest?.madeAt ?? 0) / 1000;
  gauge("last_backup_timestamp_seconds", "When the data folder's newest backup was made, or 0.", madeAt);
  return registry;
}
