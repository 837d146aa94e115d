import { existsSync, mkdirSync } from "node:fs";
import { basename } from "node:path";
import { TroupeError } from "../../server/errors.ts";
import { MAX_CHAT_BYTES } from "../../server/formats/limits.ts";
import { sizeLimit } from "../../server/formats/read-limited.ts";
import type { ImportResult } from "../../server/imports/import-schema.ts";
import { describeFile } from "../describe-file.ts";
import { loadConfig } from "../environment/load-config.ts";
import { describeFailure, type OutputOptions, print } from "../output.ts";
import { readImportFile } from "../read-import-file.ts";
import { type Send, withApi } from "../with-api.ts";

interface Options extends OutputOptions {
  server?: string;
  use?: boolean;
}

type Outcome = { file: string } & (({ warnings: string[] } & ImportResult) | { error: string });

export async function importFiles(paths: string[], options: Options): Promise<void> {
  if (!paths.some(existsSync))
    throw new TroupeError("not_found", `${paths[0]}: There is no such file. Check its path.`);
  const config = loadConfig();
  if (!config.databaseUrl && !existsSync(config.dataDir)) {
    // Importing may be the first thing that someone does. In the wrong folder it is a mistake, so it is said.
    mkdirSync(config.dataDir, { recursive: true, mode: 0o700 });
    console.error(`There was no data folder, so one was made at ${config.dataDir}.`);
  }

  const { server, files } = await withApi(config, async (api, send) => {
    const { id, name } = pickServer(await api.spaces.list.query(), options.server);
    const address = `/api/spaces/${id}/imports?use=${Boolean(options.use)}`;
    return { server: { id, name }, files: await importEach(paths, address, send) };
  });

  const failed = files.filter((outcome) => "error" in outcome);
  const lines = files.map((outcome) =>
    "error" in outcome
      ? `Failed: ${outcome.file}: ${outcome.error}`
      : describeFile(outcome, outcome.outcomes),
  );
  const total = `Imported ${files.length - failed.length} of ${files.length} into ${server.name}.`;
  print(options, { server, files }, [...lines, total].join("\n"));
  const [first] = failed;
  if (first) {
    const others = failed.length > 1 ? ` ${failed.length - 1} more failed too.` : "";
    throw new TroupeError("invalid", `${first.file}: ${first.error}${others}`);
  }
}

function pickServer<Server extends { id: string; name: string; isHome: boolean }>(
  servers: Server[],
  wanted?: string,
) {
  const [server, namesake] = servers.filter(({ id, name, isHome }) =>
    wanted === undefined ? isHome : id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (server && !namesake) return server;
  const all = servers.map(({ id, name }) => `${name} (${id})`).join(", ");
  throw new TroupeError(
    "invalid",
    `${server ? "Several servers are" : "No server is"} called ${wanted}. Pick one of: ${all}.`,
  );
}

/** Chat logs go last, so that each finds the persona whose card came with it. */
async function importEach(paths: string[], address: string, send: Send): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const logsToo of [false, true]) {
    for (const [index, file] of paths.entries()) {
      if (outcomes[index]) continue;
      try {
        const body = await readImportFile(file);
        if (!logsToo && sizeLimit(body) === MAX_CHAT_BYTES) continue;
        const response = await send(`${address}&name=${encodeURIComponent(basename(file))}`, {
          method: "POST",
          body,
        });
        if (!response.ok) throw new Error((await response.json()).error.message);
        const result: ImportResult = await response.json();
        outcomes[index] = { file, ...result, warnings: result.notes.map(({ text }) => text) };
      } catch (error) {
        outcomes[index] = { file, error: describeFailure(error) };
      }
    }
  }
  return outcomes;
}
