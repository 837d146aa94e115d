import type { Queryable } from "../../../db/database.ts";
import { TroupeError } from "../../errors.ts";
import { readDocument } from "../../memory/documents/reader/read-document.ts";
import { loadGuardedFetch } from "./load-guard.ts";

export const PAGE_CHARACTERS = 8000;

const DOCUMENT =
  /^(text\/html|application\/(xhtml\+xml|pdf|vnd\.openxmlformats-officedocument\.wordprocessingml\.document))$/;
const PLAIN = /^(text\/(?!event-stream)[\w.+-]+|application\/([\w.-]+\+)?(json|xml|yaml|toml))$/;
const HEADERS = {
  accept: "text/html,application/xhtml+xml,text/*;q=0.9,application/pdf;q=0.8,application/json;q=0.8",
  "user-agent": "Mozilla/5.0 (compatible; Troupe)",
};

/** People leave the scheme out. A port after the host is not one. */
export const withScheme = (address: string) =>
  /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(address) ? address : `https://${address}`;

/** The readable text at an address. Fails with a `TroupeError` that quotes nothing from the site but its name. */
export async function readPage(db: Queryable, address: string, signal: AbortSignal) {
  const fetch = await loadGuardedFetch(db, { timeLimitMs: 15_000 });
  const response = await fetch(withScheme(address), { headers: HEADERS, signal });
  const url = new URL(response.url);
  const declared = response.headers.get("content-type") ?? "";
  const named = declared.split(";")[0]?.trim().toLowerCase() ?? "";
  const isDownload = /^(|(application|binary)\/octet-stream)$/.test(named) && /\.pdf$/i.test(url.pathname);
  const isDocument = isDownload || DOCUMENT.test(named);
  if (!response.ok || !(isDocument || PLAIN.test(named))) {
    await response.body?.cancel();
    throw response.ok
      ? new TroupeError("invalid", "That address holds no web page, text or PDF, so it cannot be read.")
      : new TroupeError("unavailable", `${url.host} ${refusal(response.status)} (HTTP ${response.status}).`);
  }

  const bytes = new Uint8Array(await response.arrayBuffer());
  const { title, text } = isDocument
    ? await readDocument(bytes, { signal, mediaType: declared, timeLimitMs: 12_000 })
    : { title: undefined, text: decode(bytes, declared) };
  if (text.includes("\0") || !text.trim())
    throw new TroupeError("invalid", "That address holds no readable text.");
  return { url: url.href, title, text };
}

function refusal(status: number) {
  if (status === 404 || status === 410) return "has no page at that address";
  return status === 401 || status === 403 ? "does not let Troupe read that page" : "answered with an error";
}

function decode(bytes: Uint8Array, contentType: string) {
  const declaration = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(
    new TextDecoder().decode(bytes.subarray(0, 200)),
  );
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1] ?? declaration?.[1];
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return new TextDecoder().decode(bytes);
  }
}
