import { sql } from "drizzle-orm";
import { seededRandom } from "../../../server/context/seeded-random.ts";
import { madeUpTalk } from "./made-up-talk.ts";

export interface Size {
  messages: number;
  spaces: number;
}

export const DAYS = 90;
const PHRASES = 30_000;
const PRIVATE_LENGTH = 40;

/** Temporary tables that say who said what, where and when. Spaces count from 1, the largest, and the rest from 0. */
export function plan({ messages, spaces }: Size, ownerId: string) {
  const random = seededRandom(3);
  const phrases = Array.from({ length: Math.min(PHRASES, messages) }, () =>
    madeUpTalk(1 + Math.floor(random() ** 2 * 18), random),
  );
  const phrase = sql.raw(`floor(random() * ${phrases.length})::int`);
  return [
    sql`create function pg_temp.id(kind text, n bigint) returns uuid language sql immutable
      return overlay(overlay(md5(kind || n::text) placing '4' from 13) placing '8' from 17)::uuid`,
    sql`create function pg_temp.snowflake(kind int, n bigint) returns text language sql immutable
      return (1000000000000000000 + kind * 10000000000::bigint + n)::text`,
    sql`create function pg_temp.usage(input int, output int) returns jsonb language sql stable
      return jsonb_build_object('inputTokens', input, 'outputTokens', output, 'cacheReadTokens', input / 2,
        'cacheWriteTokens', 0, 'reasoningTokens', 0, 'estimated', false)`,
    sql`create temporary table phrase on commit drop as
      select (nth - 1)::int as n, text, strip(to_tsvector('russian', text)) as terms,
        (select count(distinct word)::int from string_to_table(text, ' ') word) as words
      from json_array_elements_text(${JSON.stringify(phrases)}::text::json) with ordinality listed (text, nth)`,

    // With this exponent, the largest of 1,000 has a tenth of all messages.
    sql`create temporary table space on commit drop as
      with shares as (
        select n, sum(n ^ -0.92) over (order by n) / sum(n ^ -0.92) over () as up_to
        from generate_series(1, ${spaces}::int) n
      ), sized as (
        select n, (round(up_to * ${messages}::int) - round(lag(up_to, 1, 0) over (order by n) * ${messages}::int))::int as size
        from shares
      )
      select n, pg_temp.id('space', n) as id, size, 4 + size / 25 as members, 2 + floor(sqrt(size) / 8)::int as channels,
        1 + floor(sqrt(size) / 16)::int as personas, size / 10 / ${PRIVATE_LENGTH}::int as chats
      from sized`,
    // One member in ten is also in the largest space.
    sql`create temporary table member on commit drop as
      select space, k, person, pg_temp.id('person', person) as id, 'Member' || person as name from (
        select n as space, k, case when n > 1 and k % 10 = 9 then (k + n * 70) % (select max(members) from space)
          else (select coalesce(sum(members), 0) from space earlier where earlier.n < space.n)::int + k end as person
        from space, generate_series(0, members - 1) k
      ) numbered`,
    sql`create temporary table place on commit drop as
      select n, pg_temp.id('conversation', n) as id, space, k, platform, chatter, by_owner,
        case when chatter is null then pg_temp.id('channel', space * 1000 + k) end as channel_id
      from (
        select row_number() over (order by space, chatter nulls first, k)::int as n, * from (
          select n as space, k, 'discord' as platform, null::int as chatter, false as by_owner
          from space, generate_series(0, channels - 1) k
          union all
          select n, 1000 + k, case when k >= 8 and k % 4 = 3 then 'discord' else 'web' end,
            case when k < 8 or k % 5 = 0 then k % 3 else k % members end, n = 1 and (k = 3 or k % 20 = 6)
          from space, generate_series(0, greatest(chats, case when n = 1 then 4 end) - 1) k
        ) places
      ) numbered`,

    // A sixth of a channel's messages are replies, and half of a private conversation's.
    sql`create temporary table said on commit drop as
      with drawn as (
        select n as space, floor(random() ^ 3 * channels)::int as k, floor(random() ^ 3 * members)::int as who,
          random() as age
        from space, generate_series(1, size - ${PRIVATE_LENGTH}::int * (
          select count(*)::int from place where place.space = space.n and chatter is not null))
        union all
        select space, k, chatter, began - step / 100000.0
        from (select *, 0.001 + random() * 0.999 as began from place where chatter is not null offset 0) chats,
          generate_series(1, ${PRIVATE_LENGTH}::int) step
      ), placed as (
        select row_number() over (order by age desc)::int as n, place.n as place, space, who, by_owner, chatter,
          row_number() over (partition by place.n order by age desc)::int - 1 as position,
          (now() - age * ${DAYS}::int * interval '1 day')::timestamptz(3) as at, ${phrase} as one, ${phrase} as other
        from drawn join place using (space, k)
      )
      select placed.n, pg_temp.id('message', placed.n) as id, place, placed.space, position, at, one, other,
        position % case when chatter is null then 6 else 2 end = 1 as is_reply,
        case when by_owner then ${ownerId}::uuid else member.id end as person_id,
        case when by_owner then 'Owner' else member.name end as name,
        placed.space * 1000 + (place + case when chatter is null then position / 60 else 0 end) % personas as persona
      from placed join member on (member.space, member.k) = (placed.space, who) join space on space.n = placed.space`,
    sql`create temporary table line on commit drop as
      select said.*, lag(said.id) over thread as parent_id, lag(person_id) over thread as asker_id,
        lag(name) over thread as asker, lag(at) over thread as asked_at,
        place.id as conversation_id, channel_id, platform, space.id as space_id,
        pg_temp.id('persona', persona) as persona_id, one.text || ' ' || other.text as text
      from said join place on place.n = place join space on space.n = said.space
      join phrase one on one.n = one join phrase other on other.n = other
      window thread as (partition by place order by position) order by said.n`,
    sql`analyze phrase, space, member, place, line`,

    // A reply's history is the stride of 40 messages before its own, and its own so far.
    sql`create temporary table stride on commit drop as
      select place, position / 40 as k, array_agg(id order by position) as ids, array_agg(n order by position) as ns,
        coalesce(array_agg(distinct person_id) filter (where not is_reply), '{}') as person_ids
      from line group by 1, 2`,
    sql`create temporary table turn on commit drop as
      select line.*, pg_temp.id('run', n) as run_id, greatest(asked_at, at - interval '4 seconds') as began,
        earlier.ids || own.ids[:position % 40] as history_ids, earlier.ns || own.ns[:position % 40] as history,
        coalesce(earlier.person_ids, own.person_ids) || asker_id as speaker_ids,
        900 + least(position, 80) * 30 + n % 500 as input, 5 + length(text) / 4 as output,
        (array['large', 'large', 'large', 'medium', 'medium', 'small'])[1 + (space + n / 50000) % 6] as model
      from line join stride own on (own.place, own.k) = (line.place, position / 40)
      left join stride earlier on (earlier.place, earlier.k) = (line.place, position / 40 - 1)
      where is_reply order by n`,
    sql`analyze turn`,
  ];
}
