import { createInterface } from "node:readline";
import { TroupeError } from "../../server/errors.ts";
import { loadConfig } from "../environment/load-config.ts";
import { forTerminal, type OutputOptions, print } from "../output.ts";
import { pickServer } from "../pick-server.ts";
import { withApi } from "../with-api.ts";

const MAX_LIMIT = 1000;
const LONGEST_QUERY = 32_000;

/** Answers each line as it comes, so that a program can ask one question at a time. */
export async function searchMemory(options: OutputOptions & { server: string; limit: string }) {
  const limit = Number(options.limit);
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) {
    throw new TroupeError("invalid", `--limit takes a whole number from 1 to ${MAX_LIMIT}.`);
  }
  await withApi(loadConfig(), async (api) => {
    const { id: spaceId } = pickServer(await api.spaces.list.query(), options.server);
    if (process.stdin.isTTY) console.error("Type one query a line. Ctrl+D ends.");
    let warned: string | undefined;
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      const query = line.trim().slice(0, LONGEST_QUERY);
      // A blank line gets its answer too, so that the lines stay aligned.
      const { hits, textOnly } = query
        ? await api.journal.search.mutate({ spaceId, query, limit })
        : { hits: [], textOnly: undefined };
      if (textOnly && textOnly !== warned) console.error(textOnly);
      warned = textOnly ?? warned;
      const rows = hits.map(({ id, text, score }) => forTerminal(`${score.toFixed(2)}  ${id}  ${text}`));
      print(options, hits, `${rows.join("\n") || "Nothing matches."}\n`);
    }
  });
}
