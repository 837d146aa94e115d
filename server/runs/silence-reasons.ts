/** The keys are stored, so they never change. */
const SILENCE_REASONS = {
  space_pending: "This server is waiting for the owner to accept it.",
  space_declined: "The owner declined this server.",
  replies_off: "Replies are turned off here.",
  stranger: "Direct messages are answered only for people who have been seen in an accepted server.",
  from_bot: "It came from another bot, and bots are not answered.",
  no_persona: "The persona for this conversation has been deleted, or is no longer shared.",
  no_model: "No model is connected. The owner can add one on the Models page.",
  too_fast: "This person has reached the limit on replies for one minute.",
  too_many_waiting: "This person has reached the limit on replies that may wait at once.",
} as const;

export type SilenceReason = keyof typeof SILENCE_REASONS;

const DESCRIPTIONS = new Map<string | undefined, string>(Object.entries(SILENCE_REASONS));

export const describeSilence = (reason: string | undefined) =>
  DESCRIPTIONS.get(reason) ?? "No reason was recorded.";
