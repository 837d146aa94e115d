import { sql } from "drizzle-orm";
import { DAYS } from "./plan.ts";

const FOUNDED = sql.raw(`now() - interval '${DAYS} days'`);

/** The spaces, who is in them, and what their admins set up. */
export const servers = (passwordHash: string) => [
  sql`insert into spaces (id, platform, platform_id, name, status, created_at)
    select id, 'discord', pg_temp.snowflake(1, space.n), initcap(left(text, 24)) || ' ' || space.n, 'accepted',
      ${FOUNDED} + space.n * interval '1 second'
    from space join phrase on phrase.n = space.n`,
  // Every fifth channel is for one role alone.
  sql`insert into channels (id, space_id, platform_id, kind, name, position, restricted, access)
    select channel_id, space.id, pg_temp.snowflake(2, place.n), 'channel',
      case when k = 0 then 'general' else 'room-' || k end, k, k % 5 = 4,
      jsonb_build_array(jsonb_build_object('id', pg_temp.snowflake(3, space), 'reads', true))
    from place join space on space.n = space where chatter is null`,
  sql`insert into people (id, name, created_at) select distinct id, name, ${FOUNDED} from member`,
  sql`insert into identities (platform, platform_id, person_id)
    select distinct 'discord', pg_temp.snowflake(4, person), id from member`,
  sql`insert into memberships (space_id, person_id, role, seen_only, role_ids, roles_seen_at, last_seen_at)
    select space.id, member.id, case k when 0 then 'admin' when 1 then 'moderator' else 'member' end, k > 2,
      case when k % 7 < 2 then array[pg_temp.snowflake(3, space)] else '{}' end, seen, seen
    from member join space on space.n = space, lateral (select now() - k * interval '20 minutes' as seen) last`,
  sql`insert into accounts (person_id, username, password_hash)
    select id, (array['admin', 'moderator', 'member'])[k + 1] || case when space = 1 then '' else space::text end,
      ${passwordHash}
    from member where k = 0 or space = 1 and k < 3`,
  sql`insert into personas (id, space_id, name, prompt, attributes, sample_dialogues, greeting, context_note,
      trigger_words, created_at)
    select pg_temp.id('persona', n * 1000 + k), id, 'Persona' || n * 1000 + k,
      (select string_agg(text, '. ') from phrase where phrase.n between space.n + k and space.n + k + 30),
      '[]', '[]', 'Hello.', '{"text": "", "depth": 2}', jsonb_build_array('persona' || n * 1000 + k),
      ${FOUNDED}
    from space, generate_series(0, personas - 1) k`,
  sql`insert into settings (space_id, values)
    select id, jsonb_build_object('personaId', pg_temp.id('persona', n * 1000)) from space`,
  sql`insert into settings (space_id, channel_id, values)
    select space.id, channel_id, '{"historySize": 40}' from place join space on space.n = space
    where chatter is null and k % 4 = 3`,
  sql`insert into budgets (space_id, by_owner, scope, measure, period, hard)
    select id, false, 'each_person', 'replies', 'day', 500 from space where n % 5 = 1
    union all select id, true, 'everyone', 'money', 'month', 900e9 from space where n % 10 = 1`,
  sql`insert into audit_entries (space_id, actor_id, action, summary, changes, created_at)
    select space_id, pg_temp.id('person', person), (array['settings', 'personas', 'memory', 'tools'])[1 + n / 50 % 4],
      'changed something', '[{"label": "Messages of history", "from": "80", "to": "40"}]', at
    from line join member on (member.space, member.k) = (line.space, 0) where n % 50 = 0 order by n`,
];
