import { sql } from "drizzle-orm";

const KEPT = sql`at > now() - interval '14 days'`;
const CAUSE = "The message mentions the bot.";
const FAILURE = "The provider is overloaded. Try again in a minute.";

/** A trigger in a hundred was also put to a model that failed. */
const FAILED = sql`n % 100 = 11`;

/** What each reply left behind: its run, tape, outbox entry, ledger rows and, for 14 days, its prompt. */
export const turns = () => [
  sql`insert into runs (id, space_id, conversation_id, trigger_id, person_id, persona_id, take, cause, state, attempt,
      reason, model_name, usage, created_at, started_at, ended_at)
    select case when failed then pg_temp.id('failure', n) else run_id end, space_id, conversation_id, parent_id,
      asker_id, persona_id, (${FAILED} and not failed)::int, ${CAUSE}, case when failed then 'failed' else 'done' end,
      1, case when failed then ${FAILURE} end, model, case when not failed then pg_temp.usage(input, output) end,
      began, began, at
    from turn join (values (true), (false)) outcomes (failed) on not failed or ${FAILED} order by n, failed desc`,
  sql`insert into tape_entries (run_id, attempt, type, data, source_message_ids, source_person_ids, at)
    select run_id, attempt, type, data, coalesce(message_ids, '{}'), coalesce(person_ids, '{}'), at
    from (select * from turn order by n) turn, lateral (values
      (0, 'state', '{"state": "accepted"}'::jsonb, null::uuid[], null::uuid[]),
      (1, 'state', '{"state": "in_progress"}', null, null),
      (1, 'recall', '{"stage": "auto", "items": [], "note": "Nothing matched well enough."}', null, null),
      (1, 'route', '{"mode": "suggest", "reasons": ["The turn is simple, because it is a short line of small talk.", "The route has no cheap model."]}', null, null),
      (1, 'request', jsonb_build_object('model', model, 'tokens', input), history_ids, speaker_ids),
      (1, 'text', jsonb_build_object('text', text), array[parent_id], array[asker_id]),
      (1, 'generated', jsonb_build_object('usage', pg_temp.usage(input, output), 'finishReason', 'stop'), null, null),
      (1, 'state', '{"state": "done"}', null, null),
      (1, 'delivered', '{"parts": 1}', null, null)
    ) entries (attempt, type, data, message_ids, person_ids)`,
  sql`insert into outbox (conversation_id, run_id, persona_id, voice, reply_to_id, content, mentionable, state,
      deliver_at, attempts, posted_ids, progress, message_id, source_message_ids, source_person_ids, created_at,
      delivered_at)
    select conversation_id, run_id, persona_id, 'speaker', parent_id, text,
      jsonb_build_array(jsonb_build_object('personId', asker_id, 'name', asker)), 'delivered', at, 1,
      jsonb_build_array(pg_temp.snowflake(5, n)),
      jsonb_build_object('sends', 1, 'parts', jsonb_build_array(jsonb_build_object('text', text, 'bySpeaker', true))),
      id, history_ids, speaker_ids, at, at
    from turn order by n`,
  sql`insert into model_calls (purpose, space_id, person_id, persona_id, run_id, model_name, own_key, state, error_kind,
      input_tokens, output_tokens, cache_read_tokens, cost, cache_saved, routing_could_save, reply, first_token_ms,
      duration_ms, created_at, ended_at)
    select purpose, space_id, case when purpose = 'reply' then asker_id end, persona_id,
      case when paid = 0 then pg_temp.id('failure', n) when purpose = 'reply' then run_id end, model, space % 7 = 0,
      case when paid = 0 then 'failed' else 'complete' end, case when paid = 0 then 'server_error' end,
      input * paid, output * paid, input / 2 * paid, (input * 1500 + output * 9000) * paid, input * 900 * paid,
      n % 3 * 200000 * paid, purpose = 'reply' and paid = 1, nullif((300 / (random() + 0.05))::int * paid, 0),
      1500 / (random() + 0.1), began, at
    from turn join (values ('reply', 1), ('reply', 0), ('summary', 1), ('facts', 1)) calls (purpose, paid)
      on case purpose when 'reply' then paid = 1 or ${FAILED} when 'summary' then n % 16 = 0 else n % 20 = 7 end
    order by n`,
  sql`insert into memory_uses (memory_id, run_id, score)
    select pg_temp.id('journal', recalled.n), run_id, 0.6
    from turn join line recalled on recalled.n = history[1] and not recalled.is_reply where turn.n % 3 = 0`,
  sql`insert into silences (message_id, space_id, reason, created_at)
    select id, space_id, 'They have asked for too many replies in the last minute.', at
    from line where n % 100 = 13 and position % 6 = 3 and channel_id is not null order by n`,

  // Each message of a kept prompt is a piece twice: as an item, and as it was sent.
  sql`insert into prompt_pieces (id, conversation_id, hash, body, source_message_ids, source_person_ids)
    overriding system value
    select n * 2 + sent, conversation_id, decode(md5(id || ':' || sent), 'hex'),
      json_build_object('value', case when sent = 1 then json_build_object('role', role, 'content', text)
        else json_build_object('key', 'message:' || id, 'tag', 'DIALOGUE_MESSAGE', 'zone', 'history', 'role', role,
          'text', text, 'sources', json_build_object('messageIds', array[id], 'personIds', person_ids),
          'speakerId', person_id, 'tokens', length(text) / 4, 'cacheBoundary', false) end),
      array[id], person_ids
    from line, generate_series(0, 1) sent, lateral (
      select case when is_reply then 'assistant' else 'user' end as role,
        case when is_reply then '{}' else array[person_id] end as person_ids
    ) speaker
    where n in (select unnest(history) from turn where ${KEPT}) order by 1`,
  sql`select setval(pg_get_serial_sequence('prompt_pieces', 'id'), max(id)) from prompt_pieces`,
  sql`insert into prompts (run_id, conversation_id, item_ids, request_ids, account, created_at)
    select run_id, conversation_id, array(select unnest(history) * 2), array(select unnest(history) * 2 + 1),
      json_build_object(
        'budget', json_build_object('window', 32768, 'reservedForReply', 2048, 'margin', 410, 'tools', 869,
          'available', 29441, 'used', input),
        'decisions', '[]'::json, 'url', 'http://127.0.0.1/v1/chat/completions', 'adaptations', '[]'::json,
        'images', '{"vision": false, "ids": []}'::json, 'marks', '{}'::json,
        'fields', json_build_array(json_build_object('key', 'model', 'value', model),
          json_build_object('key', 'messages', 'list', cardinality(history)))), at
    from turn where ${KEPT} order by n`,
];
