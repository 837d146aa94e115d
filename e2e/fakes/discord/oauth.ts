import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import type { World } from "./world.ts";

interface Grant {
  userId: string;
  scopes: string[];
  redirectUri: string;
}

const json = (response: ServerResponse, status: number, body: unknown) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

/** The authorization code flow. Its consent page has a link for each person, named by username, and Cancel. */
export class FakeOAuth {
  readonly clientId: string;
  readonly clientSecret = "fake-client-secret";
  /** As under OAuth2 → Redirects in the developer portal. While it is empty, any address will do. */
  readonly redirects: string[] = [];
  readonly #codes = new Map<string, Grant>();
  readonly #tokens = new Map<string, Grant>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.clientId = world.bot.id;
  }

  /** Answers what belongs to OAuth2, and leaves the rest to `next`. */
  before(next: RequestListener): RequestListener {
    return (request, response) => {
      const url = new URL(request.url ?? "/", this.#world.origin);
      const path = decodeURIComponent(url.pathname).replace(/^\/api(\/v10)?/, "");
      const bearer = request.headers.authorization?.match(/^Bearer (.+)/)?.[1];
      if (this.#world.down) next(request, response);
      else if (path === "/oauth2/authorize") this.#authorize(url.searchParams, response);
      else if (path === "/oauth2/token" && request.method === "POST") this.#exchange(request, response);
      else if (bearer) this.#read(path, this.#tokens.get(bearer), response);
      else next(request, response);
    };
  }

  #authorize(query: URLSearchParams, response: ServerResponse) {
    const redirectUri = query.get("redirect_uri") ?? "";
    if (query.get("client_id") !== this.clientId) return json(response, 400, { error: "invalid_client" });
    const registered = this.redirects.length === 0 || this.redirects.includes(redirectUri);
    if (!registered || query.get("response_type") !== "code") {
      return json(response, 400, { error: "invalid_request" });
    }
    const link = (label: string, answer: Record<string, string>) =>
      `<p><a href="${redirectUri}?${new URLSearchParams({ ...answer, state: query.get("state") ?? "" })}">${label}</a>`;
    const choices = [...this.#world.people.values()].map(({ id, username }) => {
      const code = randomUUID();
      this.#codes.set(code, { userId: id, scopes: query.get("scope")?.split(" ") ?? [], redirectUri });
      return link(username, { code });
    });
    return response
      .writeHead(200, { "content-type": "text/html; charset=utf-8" })
      .end(`<h1>Authorize</h1>${choices.join("")}${link("Cancel", { error: "access_denied" })}`);
  }

  async #exchange(request: IncomingMessage, response: ServerResponse) {
    const form = new URLSearchParams(await text(request));
    const basic = request.headers.authorization?.match(/^Basic (.+)/)?.[1];
    const client = basic ? atob(basic) : `${form.get("client_id")}:${form.get("client_secret")}`;
    if (client !== `${this.clientId}:${this.clientSecret}`) {
      return json(response, 401, { error: "invalid_client" });
    }
    const code = form.get("code") ?? "";
    const grant = this.#codes.get(code);
    this.#codes.delete(code);
    if (form.get("grant_type") !== "authorization_code" || grant?.redirectUri !== form.get("redirect_uri")) {
      return json(response, 400, { error: "invalid_grant" });
    }
    const token = randomUUID();
    this.#tokens.set(token, grant);
    const scope = grant.scopes.join(" ");
    return json(response, 200, { access_token: token, token_type: "Bearer", expires_in: 604_800, scope });
  }

  #read(path: string, grant: Grant | undefined, response: ServerResponse) {
    if (path === "/users/@me" && grant?.scopes.includes("identify")) {
      return json(response, 200, this.#world.userPayload(grant.userId));
    }
    if (path === "/users/@me/guilds" && grant?.scopes.includes("guilds")) {
      const joined = [...this.#world.servers.values()].filter(({ members }) => members.has(grant.userId));
      return json(
        response,
        200,
        joined.map(({ id, name }) => ({ id, name })),
      );
    }
    return json(response, 401, { code: 0, message: "401: Unauthorized" });
  }
}
