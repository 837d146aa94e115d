import { z } from "zod";
import { TroupeError } from "../../errors.ts";
import { htmlToText } from "../../memory/documents/reader/html-to-text.ts";
import { excerpt } from "../../text.ts";
import { allowanceFor } from "./allowance.ts";
import { guardedFetch } from "./guarded-fetch.ts";
import { ENGINE_NAMES } from "./web-schema.ts";

const RESULTS = 6;

export interface Engine {
  kind: keyof typeof ENGINE_NAMES;
  url: string;
  key: string;
}

interface Search {
  query: string;
  /** Adult sites may be among the results. */
  adult?: boolean;
  signal: AbortSignal;
}

const text = z.string().catch("");
const rows = z.array(z.object({ url: text, title: text, content: text, description: text }));

const ANSWERS = {
  // https://docs.searxng.org/dev/search_api.html
  searxng: z.object({ results: rows }).transform(({ results }) => results),
  // https://api-dashboard.search.brave.com/api-reference/web/search/get
  brave: z
    .object({ type: z.literal("search"), web: z.object({ results: rows }).nullish() })
    .transform(({ web }) => web?.results ?? []),
};

function requestFor({ kind, url, key }: Engine, { query, adult }: Search) {
  const headers = new Headers({ accept: "application/json" });
  if (kind === "searxng") {
    // In SearXNG's syntax a word after “!!” leads to another site.
    const parameters = { q: query.replace(/!{2,}/g, " "), format: "json", safesearch: adult ? "0" : "2" };
    return { address: `${url}/search?${new URLSearchParams(parameters)}`, headers };
  }
  headers.set("x-subscription-token", key);
  const q = query.split(/\s+/).slice(0, 50).join(" ");
  const parameters = { q, count: String(RESULTS), safesearch: adult ? "off" : "strict" };
  return { address: `${url}/res/v1/web/search?${new URLSearchParams(parameters)}`, headers };
}

export async function searchWeb(engine: Engine, search: Search) {
  const name = ENGINE_NAMES[engine.kind];
  const { address, headers } = requestFor(engine, search);
  // The owner chose this address, so it may be a private one. That opens it to searches alone.
  const fetch = guardedFetch({ allowed: [allowanceFor(new URL(engine.url))], timeLimitMs: 15_000 });
  const response = await fetch(address, { headers, signal: search.signal, redirect: "manual" });
  const body = await response.text();
  if (!response.ok) throw new TroupeError("unavailable", `${name} ${refusal(engine, response.status, body)}`);

  const answer = ANSWERS[engine.kind].safeParse(await Promise.try(JSON.parse, body).catch(() => null));
  if (!answer.success) {
    throw new TroupeError(
      "unavailable",
      `That address does not answer as ${name} does. The owner can correct it.`,
    );
  }
  const plain = (words: string, max: number) =>
    excerpt(engine.kind === "brave" ? htmlToText(words.slice(0, 2000)) : words, max);
  return answer.data
    .filter(({ url }) => /^https?:\/\/\S{1,1000}$/.test(url))
    .slice(0, RESULTS)
    .map(({ url, title, content, description }) => ({
      url,
      title: plain(title, 150),
      snippet: plain(content || description, 400),
    }));
}

function refusal({ kind }: Engine, status: number, body: string) {
  if (kind === "searxng" && status === 403) {
    return "refuses to answer in JSON. The owner can add json to search.formats in its settings.yml.";
  }
  if (kind === "brave" && (status === 401 || status === 403 || body.includes("SUBSCRIPTION_TOKEN_INVALID"))) {
    return "refused the key. The owner can enter a new one on the Tools page.";
  }
  if (status === 429 || status === 402) return "takes no more searches for now. Try again later.";
  return `answered with HTTP ${status}. If that goes on, the owner can check its address on the Tools page.`;
}
