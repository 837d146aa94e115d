import { z } from "zod";
import type { FakeChannel } from "./channel.ts";
import { messageIn, visibleChannel } from "./channel-access.ts";
import { editMessage } from "./create-message.ts";
import { checkContent, messageForm, parseForm, textOf } from "./form.ts";
import { refusal } from "./refusal.ts";
import type { RouteInput, Routes } from "./rest.ts";
import type { Faults } from "./send-faults.ts";
import { FakeWebhook } from "./webhook.ts";
import type { World } from "./world.ts";

const MOST_WEBHOOKS = 15;

const name = textOf(1, 80)
  .refine((text) => !/clyde|discord/i.test(text), 'Username cannot contain "clyde" or "discord"')
  .refine((text) => !/^(everyone|here|\s*)$/i.test(text), "Username cannot be that");
const avatar = z.string().regex(/^data:image\/(png|jpeg|gif);base64,.+$/, "Invalid image data");
const executeForm = messageForm.extend({ username: name.optional(), avatar_url: z.url().optional() });

/** https://discord.com/developers/docs/resources/webhook */
export function webhookRoutes(world: World, faults: Faults): Routes {
  function managedChannel(id = ""): FakeChannel {
    const channel = visibleChannel(world, id);
    if (channel.kind !== "text" && channel.kind !== "forum") throw refusal("wrongChannelType");
    if (!channel.botCan("manageWebhooks")) throw refusal("missingPermissions");
    return channel;
  }

  function webhookOf({ ids: [id = ""], token }: RouteInput): FakeWebhook {
    const webhook = world.webhooks.get(id);
    if (!webhook || !world.channels.has(webhook.channel.id)) throw refusal("unknownWebhook");
    if (webhook.token !== token) throw refusal("invalidWebhookToken");
    return webhook;
  }

  function targetOf(input: RouteInput): FakeChannel {
    const { channel } = webhookOf(input);
    const threadId = input.query.get("thread_id");
    if (!threadId && channel.kind === "forum") throw refusal("forumNeedsThread");
    if (!threadId) return channel;
    const thread = world.channels.get(threadId);
    if (!thread?.isThread || thread.parent !== channel) throw refusal("unknownChannel");
    return thread;
  }

  function ownMessage(input: RouteInput) {
    const message = messageIn(targetOf(input), input.ids[1]);
    if (message.authorId !== input.ids[0]) throw refusal("unknownMessage");
    return message;
  }

  function execute(input: RouteInput) {
    const thread = targetOf(input);
    const form = parseForm(executeForm, input.body);
    if (thread.locked) throw refusal("lockedThread");
    const message = webhookOf(input).say(checkContent(form.content, input.files), {
      thread,
      name: form.username,
      faceless: Boolean(form.avatar_url),
      files: input.files,
      allowedMentions: form.allowed_mentions ?? { parse: ["users"] },
    });
    world.posts.push(message);
    return input.query.get("wait") === "true" ? message.payload(true) : undefined;
  }

  return {
    "GET /channels/:id/webhooks": ({ ids }) => managedChannel(ids[0]).webhooks.map((one) => one.payload()),
    "GET /guilds/:id/webhooks": ({ ids: [id = ""] }) => {
      const server = world.servers.get(id);
      if (!server) throw refusal("unknownGuild");
      if (!server.permissionsOf(world.bot.id).includes("manageWebhooks")) throw refusal("missingPermissions");
      return server.channels.flatMap((channel) => channel.webhooks.map((one) => one.payload()));
    },
    "POST /channels/:id/webhooks": ({ ids, body }) => {
      const channel = managedChannel(ids[0]);
      const form = parseForm(z.object({ name }), body);
      if (channel.webhooks.length >= MOST_WEBHOOKS) throw refusal("tooManyWebhooks");
      return new FakeWebhook(world, channel, form.name, true).payload();
    },
    "GET /webhooks/:id/:token": (input) => webhookOf(input).payload(),
    "DELETE /webhooks/:id/:token": (input) => webhookOf(input).remove(),
    "PATCH /webhooks/:id/:token": (input) => {
      const webhook = webhookOf(input);
      return faults.nextAvatar.apply(webhook.id, () => {
        const form = parseForm(z.object({ avatar: avatar.nullable() }), input.body);
        webhook.avatar = form.avatar ? Buffer.from(form.avatar.split(",")[1] ?? "", "base64") : null;
        return webhook.payload();
      });
    },
    "POST /webhooks/:id/:token": (input) => faults.nextSend.apply(targetOf(input).id, () => execute(input)),
    "PATCH /webhooks/:id/:token/messages/:id": (input) =>
      faults.nextEdit.apply(targetOf(input).id, () => editMessage(ownMessage(input), input.body)),
    "DELETE /webhooks/:id/:token/messages/:id": (input) => ownMessage(input).remove(),
  };
}
