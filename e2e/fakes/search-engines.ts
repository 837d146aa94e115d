import type { ServerResponse } from "node:http";
import { startFakeSite } from "./site.ts";

export interface FakeResult {
  title: string;
  url: string;
  text: string;
}

const json = (response: ServerResponse, status: number, body: object) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

/** https://docs.searxng.org/dev/search_api.html. A new instance has only `html` among its formats. */
export function startFakeSearxng(results: FakeResult[], formats = ["html", "json"]) {
  return startFakeSite({
    "/search"(response, _request, { searchParams }) {
      const [query, format] = [searchParams.get("q"), searchParams.get("format") ?? "html"];
      if (!formats.includes(format))
        return response.writeHead(403, { "content-type": "text/html" }).end("Forbidden");
      if (format === "html")
        return response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
      if (!query) return json(response, 400, { error: "No query" });
      if (!/^[012]$/.test(searchParams.get("safesearch") ?? "0"))
        return json(response, 400, { error: "safesearch" });
      return json(response, 200, {
        query,
        number_of_results: 0,
        results: results.map(({ title, url, text }) => ({
          url,
          title,
          content: text,
          engine: "wikipedia",
          score: 1,
        })),
        answers: [],
        infoboxes: [],
        suggestions: [],
        unresponsive_engines: [],
      });
    },
  });
}

/** https://api-dashboard.search.brave.com/api-reference/web/search/get */
export function startFakeBrave(results: FakeResult[], key: string) {
  return startFakeSite({
    "/res/v1/web/search"(response, { headers }, { searchParams }) {
      const refuse = (code: string) =>
        json(response, 422, { type: "ErrorResponse", error: { status: 422, code } });
      const [query, count] = [searchParams.get("q") ?? "", Number(searchParams.get("count") ?? 20)];
      const isValid =
        query.length > 0 &&
        query.length <= 400 &&
        query.split(" ").length <= 50 &&
        count >= 1 &&
        count <= 20 &&
        /^(off|moderate|strict)$/.test(searchParams.get("safesearch") ?? "moderate") &&
        /^(application\/json|\*\/\*)$/.test(headers.accept ?? "*/*");
      if (!isValid || !headers["x-subscription-token"]) return refuse("VALIDATION");
      if (headers["x-subscription-token"] !== key) return refuse("SUBSCRIPTION_TOKEN_INVALID");

      // Descriptions are HTML, with the query marked in them. Without results there is no `web`.
      const marked = (text: string) =>
        text.replaceAll("'", "&#x27;").replace(query, `<strong>${query}</strong>`);
      const found = results
        .slice(0, count)
        .map(({ title, url, text }) => ({ title, url, description: marked(text) }));
      const web = found.length > 0 ? { type: "search", results: found } : undefined;
      return json(response, 200, { type: "search", query: { original: query }, web });
    },
  });
}
