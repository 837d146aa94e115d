import { TroupeError } from "../../errors.ts";
import * as codec from "../fields/codecs.ts";
import { type JsonObject, objectOr } from "../fields/json.ts";
import type { ParsedConfiguration } from "../parsed-file.ts";

export const CONFIGURATION_FORMAT = "troupe-server";

/** Raise it only for a change that an earlier release would misread. Every earlier version must go on opening. */
export const CONFIGURATION_VERSION = 1;

export const MANIFEST = "troupe.json";

/** Knows a server's configuration by its mark. What is in it is left to `checkBundle`. */
export function readConfiguration(file: JsonObject, fallbackName: string): ParsedConfiguration | undefined {
  const { format, version: written, ...manifest } = file;
  if (format !== CONFIGURATION_FORMAT) return undefined;
  const version = typeof written === "string" ? Number(written) : written;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new TroupeError(
      "invalid",
      "That server configuration is damaged: it does not say which version it is. Export it again.",
    );
  }
  if (version > CONFIGURATION_VERSION) {
    throw new TroupeError(
      "invalid",
      `That server configuration is of version ${version}, from a newer Troupe. This one reads up to version ${CONFIGURATION_VERSION}. Update Troupe, and import it again.`,
    );
  }
  const name = codec.text.read(objectOr(manifest.server).name) || fallbackName;
  return { kind: "configuration", name, version, manifest, files: new Map() };
}
