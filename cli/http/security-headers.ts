import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { ROOT } from "../launcher/project.js";
import { isApiPath } from "./routed-path.ts";

const OFFLINE_PAGE = "/offline.html";

const EVERYWHERE = {
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

const OVER_HTTPS = {
  "cross-origin-opener-policy": "same-origin",
  // Without includeSubDomains, because other hosts under this name are not Troupe's to bind.
  "strict-transport-security": "max-age=31536000",
};

/**
 * Uploads come from the API. Whatever type one is served as, it runs no script and has no origin. The rest is for the
 * browser's own picture viewer.
 */
const FILE_POLICY =
  "sandbox; default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'";

const pagePolicy = (scripts: string) =>
  [
    "default-src 'self'",
    // A remote image would tell its host who is reading, and a model can be talked into writing one.
    "img-src 'self' data: blob:",
    `script-src ${scripts}`,
    "worker-src 'self'",
    // React writes style attributes, which no nonce can cover.
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "frame-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");

/** Returns the function that sets them, before anything else can answer. */
export function securityHeaders(publicUrl: string | undefined) {
  const fixed = Object.entries({ ...EVERYWHERE, ...(publicUrl?.startsWith("https:") && OVER_HTTPS) });
  // Next's development build evaluates modules from strings.
  const inDevelopment = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  const offlinePolicy = pagePolicy(offlineScriptHash());

  function policyFor({ headers }: IncomingMessage, path: string | undefined) {
    if (!path || isApiPath(path)) return FILE_POLICY;
    const nonce = randomBytes(18).toString("base64");
    const policy = pagePolicy(`'nonce-${nonce}' 'strict-dynamic'${inDevelopment}`);
    // Next finds the nonce for its own scripts in the first, and the layout for the theme's in the second.
    headers["content-security-policy"] = policy;
    headers["x-troupe-nonce"] = nonce;
    return path === OFFLINE_PAGE ? offlinePolicy : policy;
  }

  return (request: IncomingMessage, response: ServerResponse, path: string | undefined) => {
    for (const [name, value] of fixed) response.setHeader(name, value);
    response.setHeader("content-security-policy", policyFor(request, path));
  };
}

/** That page is a plain file which browsers keep, so it can carry no nonce. */
function offlineScriptHash() {
  const page = readFileSync(join(ROOT, "public", OFFLINE_PAGE), "utf8");
  // A browser hashes it with Unix line ends, whatever the checkout has.
  const script = /<script>(.*)<\/script>/s.exec(page)?.[1]?.replaceAll("\r\n", "\n") ?? "";
  return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
}
