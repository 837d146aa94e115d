import { type Zippable, zipSync } from "fflate";
import { jsonBytes } from "../fields/json.ts";
import { CONFIGURATION_FORMAT, CONFIGURATION_VERSION, MANIFEST } from "./read-configuration.ts";

/** Past this size nobody reads it, and its indentation would count against the limit. */
const READABLE_BYTES = 4 * 1024 * 1024;

/** `files` are by their paths in the archive. */
export function writeConfiguration(manifest: object, files: Map<string, Uint8Array>, now: Date): Uint8Array {
  const marked = { format: CONFIGURATION_FORMAT, version: CONFIGURATION_VERSION, ...manifest };
  const compact = Buffer.from(JSON.stringify(marked));
  const members: Zippable = { [MANIFEST]: compact.length > READABLE_BYTES ? compact : jsonBytes(marked) };
  // Pictures and sounds are compressed already.
  for (const [path, bytes] of files) members[path] = [bytes, { level: 0 }];
  return zipSync(members, { mtime: now });
}
