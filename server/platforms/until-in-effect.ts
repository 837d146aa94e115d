import { createAlarm } from "../alarm.ts";
import { COMMANDS } from "../commands/definitions.ts";
import type { CommandCall, CommandDefinition, CommandResponder } from "../runs/platform-commands.ts";

const LONGEST_WAIT_MS = 10_000;

/** Starts a command, and resolves when it begins to answer. The answer itself may have to wait for a rate limit. */
export async function untilInEffect(
  run: (call: CommandCall, responder: CommandResponder) => Promise<void>,
  { call, responder }: { call: CommandCall; responder: CommandResponder },
  signal: AbortSignal,
) {
  const inEffect = createAlarm();
  const ringing =
    <Result>(tell: (text: string) => Result) =>
    (text: string) => {
      inEffect.ring();
      return tell(text);
    };
  const watched = { ...responder, answer: ringing(responder.answer), refuse: ringing(responder.refuse) };
  void run(call, watched).finally(inEffect.ring);
  const command: CommandDefinition | undefined = COMMANDS.find(({ name }) => name === call.name);
  if (!command?.slow) await inEffect.wait(LONGEST_WAIT_MS, signal);
}
