import { sql } from "drizzle-orm";
import { messages, outbox, runs } from "../../../db/schema/index.ts";
import { BUSY_NOTICE } from "../../capacity/tell-busy.ts";

const REASONS = {
  erased: "Its words were erased, because a message that it rested on was deleted.",
  notice: "It only said that no reply was coming, which is out of date.",
  answered: "The message has been answered again since.",
  deleted: "The message that it answers or replaces was deleted.",
};

type Reason = keyof typeof REASONS;

/** Why an entry must no longer be sent, or null. A later take that came to nothing is not in its way. */
export const OUT_OF_DATE = sql<Reason | null>`case
  when exists (select from ${messages} gone
    where gone.id in (${outbox.replyToId}, ${outbox.replacesId}) and gone.deleted_at is not null) then 'deleted'
  when ${outbox.progress} is null and ${outbox.content} = '' then 'erased'
  when ${outbox.personaId} is null
    and (${outbox.runId} is not null and ${outbox.content} <> '' or ${outbox.content} = ${BUSY_NOTICE}) then 'notice'
  when exists (select from ${runs} own
    join ${runs} later on later.trigger_id = own.trigger_id and later.take > own.take
      and later.persona_id = own.persona_id and later.kind <> 'impersonate'
    left join ${outbox} said on said.run_id = later.id and said.persona_id is not null
    where own.id = ${outbox.runId} and ${outbox.personaId} is not null
      and (later.ended_at is null or (said.id is not null and said.withdrawn_because is null))) then 'answered'
  end`;

export const describeOutOfDate = (reason: Reason) => REASONS[reason];
