import type { IncomingMessage, ServerResponse } from "node:http";
import { FOREIGN_ORIGIN, isOurOrigin, isWrite } from "../../server/http/check-origin.ts";
import { CLIENT_HEADER, clientAddress } from "./client-address.ts";
import { isApiPath } from "./routed-path.ts";

const SMALL_BODY_KB = 16;

export interface Refusal {
  status: number;
  message: string;
}

/** Readies a request for Next, or says why it is refused. */
export function screenRequest(
  request: IncomingMessage,
  response: ServerResponse,
  path: string | undefined,
  publicUrl: string | undefined,
): Refusal | undefined {
  const { headers } = request;
  headers[CLIENT_HEADER] = clientAddress({
    peer: request.socket.remoteAddress ?? "",
    forwardedFor: headers["x-forwarded-for"]?.toString(),
    behindProxy: publicUrl !== undefined,
  });

  // A layout is not told which page was asked for, and signing in should lead back there.
  headers["x-troupe-path"] = request.url;

  if (!path) return { status: 400, message: "The address is malformed." };

  if (isApiPath(path)) {
    // Replies stream from here, and nginx would hold their pieces back.
    response.setHeader("x-accel-buffering", "no");
    return undefined;
  }

  // The API checks its own writes. next-auth only compares a token with a cookie, which a neighbouring host can set.
  const { origin, host } = headers;
  if (isWrite(request.method) && origin !== undefined && !isOurOrigin(origin, host, publicUrl))
    return { status: 403, message: FOREIGN_ORIGIN };

  // The API limits its own input, but next-auth and Next read whatever they are sent.
  if (headers["transfer-encoding"]) return { status: 411, message: "This request needs a Content-Length." };
  if (Number(headers["content-length"]) > SMALL_BODY_KB * 1024) {
    return { status: 413, message: `This request may be ${SMALL_BODY_KB} KB at most.` };
  }
  return undefined;
}
