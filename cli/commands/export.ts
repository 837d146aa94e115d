import { writeFile } from "node:fs/promises";
import type { ExportedFiles } from "../../server/bundles/export-options.ts";
import { openBundle } from "../../server/bundles/open-bundle.ts";
import { TroupeError } from "../../server/errors.ts";
import { parseFile } from "../../server/formats/parse-file.ts";
import { describeFile } from "../describe-file.ts";
import { loadConfig } from "../environment/load-config.ts";
import { type OutputOptions, print } from "../output.ts";
import { pickServer } from "../pick-server.ts";
import { withApi } from "../with-api.ts";

interface Options extends OutputOptions {
  server?: string;
  files: ExportedFiles;
  force?: boolean;
}

const CAUSES: Record<string, string> = {
  EEXIST: "That exists already. Name another file, or add --force.",
  ENOENT: "Its folder does not exist. Check the path.",
  ENOTDIR: "Its folder does not exist. Check the path.",
  EISDIR: "That is a folder. Name a file in it.",
  EACCES: "This user may not write there.",
  EROFS: "That place cannot be written to.",
  ENOSPC: "The disk is full.",
};

export async function exportServer(file: string, options: Options): Promise<void> {
  const { server, bytes } = await withApi(loadConfig(), async (api, send) => {
    const { id, name } = pickServer(await api.spaces.list.query(), options.server);
    const response = await send(`/api/spaces/${id}/export?files=${options.files}`, {});
    if (!response.ok) throw new Error((await response.json()).error.message);
    return { server: { id, name }, bytes: await response.bytes() };
  });
  const parsed = parseFile(bytes, file);
  if (parsed.kind !== "configuration")
    throw new Error("Troupe answered with something other than a configuration.");
  const { summary } = openBundle(parsed);

  await writeFile(file, bytes, { flag: options.force ? "w" : "wx" }).catch((cause: NodeJS.ErrnoException) => {
    const known = CAUSES[cause.code ?? ""];
    throw known ? new TroupeError("invalid", `${file}: ${known}`, { cause }) : cause;
  });
  const warnings = summary.notes.map(({ text }) => text);
  print(
    options,
    { server, file, bytes: bytes.length, ...summary, warnings },
    `${describeFile(summary)}\nWrote ${file}.`,
  );
}
