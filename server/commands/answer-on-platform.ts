import { pause } from "../alarm.ts";
import { TroupeError } from "../errors.ts";
import { linkEmojis } from "../expressions/link-emojis.ts";
import { explainError } from "../http/explain-error.ts";
import { logFailure } from "../log-failure.ts";
import { PlatformError } from "../runs/platform.ts";
import type { CommandResponder } from "../runs/platform-commands.ts";
import type { Services } from "../services.ts";
import { pressButton } from "../tools/approvals/press-button.ts";
import { personasAtHand, suggestPersonas } from "./choose-persona.ts";
import type { Invocation } from "./command.ts";
import { COMMANDS } from "./definitions.ts";
import { type Call, invocationOf } from "./platform-invocation.ts";
import { runCommand } from "./run-command.ts";

const RETRY_MS = 30_000;

/** A platform's side of the commands. Nothing here rejects. */
export function platformCommands(services: Services, platform: string, signal: AbortSignal) {
  const { log } = services;
  let registering = false;

  function report(what: string, error: unknown) {
    if (signal.aborted) return;
    if (error instanceof PlatformError) log.warn(`${what}: ${error.message}`);
    else logFailure(log, what, error);
  }

  async function register() {
    while (!signal.aborted) {
      try {
        return await (await services.platforms.client(platform)).setCommands(COMMANDS, signal);
      } catch (error) {
        report("Registering the commands", error);
        if (!(error instanceof PlatformError && error.retryable)) return;
        await pause(error.retryAfterMs ?? RETRY_MS, signal);
      }
    }
  }

  async function answer(call: Call, responder: CommandResponder) {
    try {
      const invocation = await invocationOf(services, platform, call, signal);
      if (call.isButton) return void (await responder.answer(await pressButton(invocation, call.name)));
      const { spaceId, channelId } = invocation.conversation;
      const outlet = { spaceId, platform: services.platforms.get(platform).platform };
      const show = async (text: string) =>
        responder.answer(channelId ? await linkEmojis(services.db, outlet, text) : text);
      const { text, draft, runId } = await runCommand({ ...invocation, show }, call.name, call.options);
      if (draft) await show(`-# ${text}\n${draft}`);
      else if (text) await show(call.name === "why" ? `${text}\n${whereToLook(invocation, runId)}` : text);
    } catch (error) {
      if (error instanceof PlatformError) throw error;
      await responder.refuse(explainError(error, log).message);
    }
  }

  async function suggest(call: Call, option: string) {
    const all = await personasAtHand(await invocationOf(services, platform, call, signal), {
      toSwitch: call.name === "persona",
    });
    return suggestPersonas(all, call.options[option] ?? "");
  }

  return {
    register() {
      if (registering) return;
      registering = true;
      void register().finally(() => {
        registering = false;
      });
    },
    answer: (call: Call, responder: CommandResponder) =>
      answer(call, responder).catch((error) => report("Answering a command", error)),
    suggest: (call: Call, option: string) =>
      suggest(call, option).catch((error) => {
        if (!(error instanceof TroupeError)) report("Suggesting an option", error);
        return [];
      }),
  };
}

function whereToLook(
  { config: { publicUrl, host, port }, conversation }: Invocation,
  runId: string | undefined,
) {
  const origin = publicUrl ?? `http://${/^(0\.0\.0\.0|::1?)$/.test(host) ? "localhost" : host}:${port}`;
  const link = `<${origin}/runs${runId ? `/${runId}?` : "?tab=no-reply&"}server=${conversation.spaceId}>`;
  return `${conversation.channelId ? "Staff can see" : "Sign in to see"} everything at ${link}`;
}
