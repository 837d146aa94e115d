import { unescape as unescapeSegment } from "node:querystring";
import { asTenant } from "../../db/fair-share.ts";
import { completeChat } from "../openai-api/complete-chat.ts";
import { describeModel, findModel, loadModels } from "../openai-api/persona-models.ts";
import { readRequest } from "../openai-api/read-request.ts";
import { readBody } from "./read-body.ts";
import { MB, type Route } from "./route.ts";

/** A client sends every picture of its history again, and base64 adds a third. */
const MAX_BODY_BYTES = 32 * MB;

export const OPENAI_ROUTES: Route[] = [
  {
    method: "GET",
    path: "/v1/models",
    handle: async (caller) =>
      Response.json({ object: "list", data: (await loadModels(caller)).map(describeModel) }),
  },
  {
    method: "GET",
    path: "/v1/models/:id",
    handle: async (caller, _, params) =>
      Response.json(describeModel(await findModel(caller, unescapeSegment(String(params.id))))),
  },
  {
    method: "POST",
    path: "/v1/chat/completions",
    handle: async (caller, request) => {
      const asked = readRequest(JSON.parse((await readBody(request, MAX_BODY_BYTES)).toString()));
      return asTenant(caller.actor.personId, () => completeChat(caller, asked));
    },
  },
];
