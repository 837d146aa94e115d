import { z } from "zod";
import type { FakeCall } from "./call.ts";
import { parseCommands } from "./command-list.ts";
import { editMessage } from "./create-message.ts";
import { checkContent, messageForm, parseForm, textOf } from "./form.ts";
import { FakeMessage } from "./message.ts";
import { refusal } from "./refusal.ts";
import type { RouteInput, Routes } from "./rest.ts";
import type { Faults } from "./send-faults.ts";
import type { World } from "./world.ts";

const PRIVATE_FLAG = 1 << 6;
const DEFER = 5;

const commandCallback = z.object({ type: z.literal([4, DEFER]), data: messageForm.default({}) });
const choicesCallback = z.object({
  type: z.literal(8),
  data: z.object({ choices: z.array(z.object({ name: textOf(1, 100), value: textOf(1, 100) })).max(25) }),
});

/**
 * https://discord.com/developers/docs/interactions/receiving-and-responding
 * Follow-ups share their paths with webhooks, whose routes are passed in and serve every id but the application's.
 */
export function interactionRoutes(world: World, faults: Faults, webhookRoutes: Routes): Routes {
  function post(
    call: FakeCall,
    body: unknown,
    loading = false,
    files: RouteInput["files"] = [],
  ): FakeMessage {
    const form = parseForm(messageForm, body);
    const message = new FakeMessage(
      world,
      call.channel,
      world.bot.id,
      checkContent(form.content, files, loading),
      {
        files,
        answer: { private: Boolean((form.flags ?? 0) & PRIVATE_FLAG), loading },
        allowedMentions: form.allowed_mentions ?? { parse: ["users"] },
      },
    );
    call.messages.push(message);
    return message;
  }

  function acknowledge({ ids, token, body }: RouteInput): void {
    const call = world.calls.find((one) => one.id === ids[0] && one.token === token);
    if (!call || call.expired) throw refusal("unknownInteraction");
    if (call.acknowledged) throw refusal("alreadyAcknowledged");
    if (call.isTyping) {
      call.choices = parseForm(choicesCallback, body).data.choices;
    } else {
      const { type, data } = parseForm(commandCallback, body);
      post(call, data, type === DEFER);
    }
    call.acknowledged = true;
  }

  function messageOf(call: FakeCall, { ids: [, id] }: RouteInput): FakeMessage {
    const message = id ? call.messages.find((one) => one.id === id) : call.messages[0];
    if (!message || message.removed) throw refusal("unknownMessage");
    return message;
  }

  const edit = (call: FakeCall, input: RouteInput) => editMessage(messageOf(call, input), input.body);
  const remove = (call: FakeCall, input: RouteInput) => messageOf(call, input).remove();
  const followUps: Record<string, (call: FakeCall, input: RouteInput) => unknown> = {
    "POST /webhooks/:id/:token": (call, input) => {
      const [original] = call.messages;
      // The first follow-up fills a standing placeholder, and is as public as that is whatever it asks for.
      return original?.loading && !original.removed
        ? edit(call, input)
        : post(call, input.body, false, input.files).payload(true);
    },
    "PATCH /webhooks/:id/:token/messages/@original": edit,
    "PATCH /webhooks/:id/:token/messages/:id": edit,
    "DELETE /webhooks/:id/:token/messages/@original": remove,
    "DELETE /webhooks/:id/:token/messages/:id": remove,
  };

  function ownApplication({ ids }: RouteInput): void {
    if (ids[0] !== world.bot.id) throw refusal("missingAccess");
  }
  const listed = () =>
    world.commands.map((command) => ({ ...command, id: "1", application_id: world.bot.id }));

  const routes: Routes = {
    ...webhookRoutes,
    "POST /interactions/:id/:token/callback": (input) =>
      faults.nextAcknowledgement.apply("", () => acknowledge(input)),
    "GET /applications/:id/commands": (input) => {
      ownApplication(input);
      return listed();
    },
    "PUT /applications/:id/commands": (input) =>
      faults.nextCommandSync.apply("", () => {
        ownApplication(input);
        world.commands.splice(0, Number.POSITIVE_INFINITY, ...parseCommands(input.body));
        return listed();
      }),
  };
  for (const [key, followUp] of Object.entries(followUps)) {
    routes[key] = (input) => {
      const ofWebhook = input.ids[0] !== world.bot.id && webhookRoutes[key];
      if (ofWebhook) return ofWebhook(input);
      const call = world.calls.find((one) => one.token === input.token);
      if (!call?.acknowledged) throw refusal("unknownWebhook");
      if (call.expired) throw refusal("invalidWebhookToken");
      return followUp(call, input);
    };
  }
  return routes;
}
