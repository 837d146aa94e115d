import { sql } from "drizzle-orm";

const TERMS = sql`one.terms || other.terms || array_to_tsvector(array['@' || lower(name),
  to_char(at, '"#y"YYYY'), to_char(at, '"#m"FMMM'), to_char(at, '"#m"FMMM"d"FMDD')])`;

/** Conversations, their messages, and what is remembered of them. */
export const talk = () => [
  sql`insert into conversations (id, space_id, platform, platform_id, channel_id, person_id, persona_id, title,
      active_leaf_id, synced_at, created_at, last_message_at)
    select distinct on (place) conversation_id, space_id, platform,
      case when platform = 'discord' then pg_temp.snowflake(2, place) end, channel_id,
      case when channel_id is null then person_id end, case when channel_id is null then persona_id end,
      case when platform = 'web' then left(text, 40) end, id, at, min(at) over (partition by place), at
    from line order by place, position desc`,
  sql`insert into messages (id, conversation_id, parent_id, position, author_kind, person_id, persona_id, author_name,
      content, reply_to_id, details, sent_at)
    select id, conversation_id, parent_id, position, case when is_reply then 'persona' else 'person' end,
      case when not is_reply then person_id end, case when is_reply then persona_id end,
      case when is_reply then 'Persona' || persona else name end, text, case when is_reply then parent_id end,
      case when is_reply then jsonb_build_object('usage', pg_temp.usage(900 + n % 2400, length(text) / 4)) end, at
    from line order by n`,
  sql`insert into platform_messages (conversation_id, platform_id, message_id)
    select conversation_id, pg_temp.snowflake(5, n), id from line where platform = 'discord' order by n`,

  // Every message of a person is in the journal, and one in fifty gave rise to a fact.
  sql`insert into memories (id, space_id, kind, persona_id, channel_id, private_to, text, author_id, author_name,
      said_at, conversation_id, message_id, about_id, written_by, pinned, status, terms, term_count,
      source_message_ids, source_person_ids, created_at)
    select pg_temp.id(kind, line.n), space_id, kind, case when channel_id is null or is_fact then persona_id end,
      channel_id, case when channel_id is null then person_id end, line.text, person_id, name, at, conversation_id, id,
      case when is_fact then person_id end, case when is_fact then 'persona' end, is_fact and line.n % 5000 = 7,
      case when is_fact and line.n % 2500 = 57 then 'pending' else 'active' end,
      ${TERMS}, one.words + other.words, array[id], array[person_id], at
    from line join phrase one on one.n = one join phrase other on other.n = other
    join (values ('journal', false), ('fact', true)) kinds (kind, is_fact) on not is_fact or line.n % 50 = 7
    where not is_reply order by line.n`,
  sql`insert into memory_terms (space_id, term, memories)
    select space_id, term, count(*) from memories, unnest(tsvector_to_array(terms) || ''::text) term
    where space_id in (select id from space) group by 1, 2`,
  sql`insert into embedding_queue (memory_id, priority)
    select id, embedding_priority(seq, kind, null) from memories where space_id in (select id from space)`,
  sql`insert into memory_changes (space_id, memory_id, batch_id, reason, after, version, by_kind, by_id,
      source_message_ids, source_person_ids, created_at)
    select space_id, id, gen_random_uuid(), 'saved', jsonb_build_object('text', text, 'status', status,
        'pinned', pinned, 'shared', false, 'supersededById', null, 'writtenBy', written_by),
      1, 'persona', author_id, source_message_ids, source_person_ids, created_at
    from memories where kind = 'fact' and space_id in (select id from space) order by seq`,
  sql`insert into summaries (id, space_id, conversation_id, message_id, channel_id, private_to, state, cause, text,
      message_count, attempts, source_message_ids, source_person_ids, created_at)
    select pg_temp.id('summary', place * 100000::bigint + k), space_id, conversation_id, id, channel_id,
      case when channel_id is null then person_id end, 'ready', 'plan', repeat(text || '. ', 8), position + 1, 1,
      case when k > 1 then ids || pg_temp.id('summary', place * 100000::bigint + k - 2) else ids end, person_ids, at
    from line join stride using (place) where position % 80 = 79 and k = position / 40 order by n`,
  sql`insert into notes (space_id, conversation_id, persona_id, message_id, channel_id, private_to, text,
      source_message_ids, source_person_ids, created_at)
    select space_id, conversation_id, persona_id, id, channel_id, case when channel_id is null then person_id end,
      text, history_ids, speaker_ids, at
    from turn where n % 40 = 3 or position = 1 and space = 1 order by n`,
];
