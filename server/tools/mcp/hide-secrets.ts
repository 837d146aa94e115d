import { storable } from "../../text.ts";

/** A shorter value is a switch such as "true", and hiding it would garble ordinary text. */
const MIN_LENGTH = 6;

/** A server may repeat its headers or variables, in an error for one. They must reach no model, tape or page. */
export function secretHider(values: readonly string[]) {
  const secrets = values
    .flatMap((value) => [value, value.replace(/^(bearer|basic|token)\s+/i, "")])
    .filter((value) => value.length >= MIN_LENGTH)
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])
    .sort((a, b) => b.length - a.length);
  return (text: string) =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), storable(text));
}

export type Hider = ReturnType<typeof secretHider>;
