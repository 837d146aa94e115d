export interface Example {
  /** What a client takes as its base URL. */
  address: string;
  /** The id of one of the server's personas, if it has any. */
  model: string | null;
}

export function curlExample({ address, model }: Example, key: string) {
  const body = JSON.stringify({ model: model ?? "MODEL", messages: [{ role: "user", content: "Hello!" }] });
  return [
    `curl -sS ${address}/chat/completions`,
    `-H "Authorization: Bearer ${key}"`,
    `-H "Content-Type: application/json"`,
    `-d '${body}'`,
  ].join(" \\\n  ");
}
