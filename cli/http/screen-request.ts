import type { IncomingMessage, ServerResponse } from "node:http";
import { posix } from "node:path";
import { CLIENT_HEADER, clientAddress } from "./client-address.ts";

const SMALL_BODY_KB = 16;

export interface Refusal {
  status: number;
  message: string;
}

/** Readies a request for Next, or says why it is refused. */
export function screenRequest(
  request: IncomingMessage,
  response: ServerResponse,
  behindProxy: boolean,
): Refusal | undefined {
  const { headers } = request;
  headers[CLIENT_HEADER] = clientAddress({
    peer: request.socket.remoteAddress ?? "",
    forwardedFor: headers["x-forwarded-for"]?.toString(),
    behindProxy,
  });

  // A layout is not told which page was asked for, and signing in should lead back there.
  headers["x-troupe-path"] = request.url;

  const path = routedPath(request.url ?? "/");
  if (!path) return { status: 400, message: "The address is malformed." };

  if (path.startsWith("/v1/") || (path.startsWith("/api/") && !path.startsWith("/api/auth"))) {
    // Replies stream from here, and nginx would hold their pieces back.
    response.setHeader("x-accel-buffering", "no");
    return undefined;
  }

  // The API limits its own input, but next-auth and Next read whatever they are sent.
  if (headers["transfer-encoding"]) return { status: 411, message: "This request needs a Content-Length." };
  if (Number(headers["content-length"]) > SMALL_BODY_KB * 1024) {
    return { status: 413, message: `This request may be ${SMALL_BODY_KB} KB at most.` };
  }
  return undefined;
}

/** The path as a router sees it, so that another spelling cannot get around a limit. */
function routedPath(target: string): string | undefined {
  try {
    const { pathname } = new URL(target.startsWith("/") ? `http://host${target}` : target);
    return posix.normalize(decodeURIComponent(pathname));
  } catch {
    return undefined;
  }
}
