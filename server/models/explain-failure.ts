import {
  APICallError,
  EmptyResponseBodyError,
  InvalidResponseDataError,
  JSONParseError,
  TypeValidationError,
} from "ai";
import { explainAnswer } from "./explain-answer.ts";
import { ModelError, type ModelErrorKind } from "./model-error.ts";
import type { ProviderAccess } from "./model-target.ts";
import { baseUrlOf } from "./provider-access.ts";
import { UnwantedAnswer } from "./provider-complaint.ts";
import { quote } from "./quote.ts";

type NetworkFault = { codes: RegExp; kind: ModelErrorKind; explain: (host: string) => string };

const NETWORK_FAULTS: NetworkFault[] = [
  {
    codes: /ECONNREFUSED/,
    kind: "unreachable",
    explain: (host) =>
      `Nothing is listening at ${host}. Start the model server, or correct the address. It must be reachable from the computer that runs Troupe.`,
  },
  {
    codes: /ENOTFOUND|EAI_/,
    kind: "dns",
    explain: (host) =>
      `The name ${host} could not be found. Check its spelling, and that the computer that runs Troupe is online.`,
  },
  {
    codes: /EHOSTUNREACH|ENETUNREACH|EHOSTDOWN|ENETDOWN|EADDRNOTAVAIL/,
    kind: "unreachable",
    explain: (host) => `There is no route to ${host}. Check that both computers are on and connected.`,
  },
  {
    codes: /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|EPROTO/,
    kind: "tls",
    explain: (host) =>
      `${host} does not offer a secure connection. If it is your own server, use http:// in place of https://.`,
  },
  {
    codes: /CERT|SSL|TLS|UNABLE_TO_VERIFY/,
    kind: "tls",
    explain: (host) =>
      `The security certificate of ${host} is expired, self-made or meant for another name. Renew it, or, if you made it yourself, name its file in the NODE_EXTRA_CA_CERTS variable.`,
  },
  {
    codes: /TIMEOUT|ETIMEDOUT|TimeoutError/,
    kind: "timeout",
    explain: (host) =>
      `${host} took too long to answer. Try again. If it is your own server, check that it is not stuck or behind a firewall, or choose a smaller model.`,
  },
  {
    codes: /ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH/,
    kind: "cut_stream",
    explain: brokeOff,
  },
  {
    codes: /HPE_|HTTPParserError/,
    kind: "bad_address",
    explain: notAnApi,
  },
];

function brokeOff(host: string): string {
  return `${host} broke off before its answer was finished. Try again. If it is your own server, see whether it crashed or ran out of memory.`;
}

function notAnApi(host: string): string {
  return `Troupe could not understand the answer from ${host}. Check the address, and that the right kind of provider is chosen.`;
}

export const cutStream = (provider: ProviderAccess): ModelError =>
  new ModelError("cut_stream", brokeOff(new URL(baseUrlOf(provider)).host));

/** Turns whatever went wrong in a call to a provider into a cause and a remedy that are safe to show. */
export function explainFailure(error: unknown, provider: ProviderAccess, modelId?: string): ModelError {
  const chain = causesOf(error);
  const explained = chain.find((link) => link instanceof ModelError);
  if (explained) return explained;

  const answer = chain.find((link) => link instanceof UnwantedAnswer);
  if (answer) return explainAnswer(answer, provider, modelId);

  const { host } = new URL(baseUrlOf(provider));
  const codes = chain.map((link) => `${link.name} ${"code" in link ? link.code : ""}`).join(" ");
  const fault = NETWORK_FAULTS.find((fault) => fault.codes.test(codes));
  if (fault) return new ModelError(fault.kind, fault.explain(host));

  const unreadable = [JSONParseError, TypeValidationError, InvalidResponseDataError, EmptyResponseBodyError];
  if (chain.some((link) => link.name === "ZodError" || unreadable.some((type) => type.isInstance(link)))) {
    return new ModelError("bad_address", notAnApi(host));
  }
  // The SDK reports an error in the first event of a stream as a failed call.
  if (APICallError.isInstance(error) && error.statusCode && error.responseBody) {
    return explainAnswer(new UnwantedAnswer(error.statusCode, {}, error.responseBody), provider, modelId);
  }
  const said = quote(chain.at(-1)?.message ?? String(error), provider);
  return new ModelError(
    "unknown",
    `The call to ${host} failed: “${said}” Check the provider's settings and try again.`,
  );
}

function causesOf(error: unknown, depth = 0): Error[] {
  if (!(error instanceof Error) || depth > 8) return [];
  const causes: unknown[] = error instanceof AggregateError ? error.errors : [error.cause];
  return [error, ...causes.flatMap((cause) => causesOf(cause, depth + 1))];
}
