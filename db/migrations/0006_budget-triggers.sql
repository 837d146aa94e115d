-- Whatever changes a web chat tells the pages that show it. A transaction sends each of these nudges once.
CREATE FUNCTION announce_chat(chat_id uuid) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('troupe', 'chat:' || id) FROM conversations WHERE id = chat_id AND platform = 'web';
END $$;
--> statement-breakpoint
CREATE FUNCTION announce_conversation() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  chat conversations := coalesce(NEW, OLD);
BEGIN
  IF chat.platform = 'web' AND chat.person_id IS NOT NULL THEN
    PERFORM pg_notify('troupe', 'chat:' || chat.id), pg_notify('troupe', 'chats:' || chat.person_id);
  END IF;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION announce_chat_rows() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM announce_chat(conversation_id) FROM changed GROUP BY conversation_id;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION announce_chat_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM announce_chat(coalesce(NEW.conversation_id, OLD.conversation_id));
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION announce_chat_step() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM announce_chat(conversation_id) FROM runs WHERE id = NEW.run_id;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER announce AFTER INSERT OR UPDATE OR DELETE ON conversations FOR EACH ROW EXECUTE FUNCTION announce_conversation();
--> statement-breakpoint
-- By the statement, since an import inserts messages by the thousand.
CREATE TRIGGER announce_insert AFTER INSERT ON messages REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION announce_chat_rows();
--> statement-breakpoint
CREATE TRIGGER announce_update AFTER UPDATE ON messages REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION announce_chat_rows();
--> statement-breakpoint
CREATE TRIGGER announce AFTER INSERT OR UPDATE OF state ON runs FOR EACH ROW EXECUTE FUNCTION announce_chat_row();
--> statement-breakpoint
CREATE TRIGGER announce AFTER INSERT OR UPDATE OR DELETE ON outbox FOR EACH ROW EXECUTE FUNCTION announce_chat_row();
--> statement-breakpoint
CREATE TRIGGER announce AFTER INSERT ON tool_calls FOR EACH ROW EXECUTE FUNCTION announce_chat_step();
--> statement-breakpoint
CREATE TRIGGER announce AFTER INSERT ON tape_entries FOR EACH ROW WHEN (NEW.type = 'tool') EXECUTE FUNCTION announce_chat_step();
--> statement-breakpoint
-- A person's roles on a space's platform, by whichever is newer: their last message or their last sign-in check.
CREATE FUNCTION roles_in(space uuid, person uuid) RETURNS text[] LANGUAGE sql STABLE
RETURN coalesce((
  SELECT role_ids FROM (
    SELECT role_ids, roles_seen_at AS seen_at FROM memberships WHERE space_id = space AND person_id = person
    UNION ALL SELECT role_ids, checked_at FROM standings WHERE space_id = space AND person_id = person
  ) told WHERE seen_at IS NOT NULL ORDER BY seen_at DESC LIMIT 1
), '{}');
--> statement-breakpoint
CREATE FUNCTION call_amount(entry model_calls, measure text) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE measure
    WHEN 'money' THEN coalesce(entry.cost, 0)
    WHEN 'tokens' THEN entry.input_tokens::bigint + entry.output_tokens
    ELSE entry.reply::int END
$$;
--> statement-breakpoint
CREATE FUNCTION tally_covers(tally budget_tallies, entry model_calls) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT (tally.person_id IS NULL OR tally.person_id = entry.held_by)
    AND (tally.space_id IS NULL OR tally.space_id = entry.space_id)
    AND (tally.role_id IS NULL OR tally.role_id = ANY(entry.held_roles))
    AND NOT (tally.owners_only AND entry.own_key)
    AND entry.created_at >= tally.starts_at AND entry.created_at < tally.ends_at
$$;
--> statement-breakpoint
-- Starts a tally from what the ledger holds. The lock waits for calls that are being settled and holds back the next,
-- so each is counted once: here, or by its trigger.
CREATE FUNCTION open_tally(
  person uuid, space uuid, pool text, owners boolean, counted text, since timestamptz, till timestamptz
) RETURNS void LANGUAGE plpgsql SET plan_cache_mode = force_custom_plan AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('budget tallies', 0));
  PERFORM FROM budget_tallies
  WHERE (person_id = person OR person IS NULL AND person_id IS NULL)
    AND (space_id, role_id, owners_only, measure, starts_at, ends_at) IS NOT DISTINCT FROM (space, pool, owners, counted, since, till);
  IF FOUND THEN RETURN; END IF;
  INSERT INTO budget_tallies (person_id, space_id, role_id, owners_only, measure, starts_at, ends_at, used)
  SELECT person, space, pool, owners, counted, since, till, coalesce(sum(amount), 0) FROM (
    SELECT person_id, sum(call_amount(entry, counted)) AS amount FROM model_calls entry
    WHERE state <> 'reserved' AND created_at >= since AND created_at < till AND NOT (owners AND own_key)
      AND (person IS NULL OR person_id = person) AND (space IS NULL OR space_id = space)
    GROUP BY person_id
  ) spenders WHERE pool IS NULL OR pool = ANY(roles_in(space, person_id));
END $$;
--> statement-breakpoint
CREATE FUNCTION tally_call() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  entry model_calls := OLD;
BEGIN
  entry.held_by := coalesce(OLD.held_by, OLD.person_id);
  entry.held_roles := coalesce(OLD.held_roles, roles_in(OLD.space_id, OLD.person_id));
  PERFORM pg_advisory_xact_lock_shared(hashtextextended('budget tallies', 0));
  -- Locked in one order, so that two calls cannot deadlock.
  UPDATE budget_tallies
  SET used = greatest(0, used + call_amount(NEW, measure) - CASE OLD.state WHEN 'reserved' THEN 0 ELSE call_amount(OLD, measure) END),
    -- A reply that found room after a refusal shows that the limit is not stopping them.
    refused_at = CASE WHEN NEW.reply AND NEW.created_at >= refused_at AND call_amount(NEW, measure) > 0 THEN NULL ELSE refused_at END
  WHERE id = ANY(ARRAY(SELECT id FROM budget_tallies tally WHERE tally_covers(tally, entry) ORDER BY id FOR UPDATE));
  IF FOUND THEN PERFORM pg_notify('troupe', 'spending'); END IF;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER tally_call AFTER UPDATE OF state, reply ON model_calls
FOR EACH ROW WHEN (NEW.state <> 'reserved') EXECUTE FUNCTION tally_call();
--> statement-breakpoint
-- The tallies that have no room for a call. Its lock lasts until the caller's statement has reserved the call, and
-- its query, unlike the caller's, sees every reservation that was made while it waited.
CREATE FUNCTION tallies_without_room(needs json, person uuid, run uuid, replying boolean)
RETURNS TABLE (place integer, settled bigint) LANGUAGE plpgsql AS $$
BEGIN
  -- The reservation will need these rows. Waiting for them first keeps everybody else out of that wait.
  PERFORM FROM people WHERE id = person FOR KEY SHARE;
  PERFORM FROM runs WHERE id = run FOR KEY SHARE;
  PERFORM pg_advisory_xact_lock(hashtextextended('budget reservations', 0));
  RETURN QUERY
  SELECT need.place, (tally.used + held.lost)::bigint
  FROM json_to_recordset(needs) need (place integer, tally_id bigint, most bigint)
  JOIN budget_tallies tally ON tally.id = need.tally_id
  CROSS JOIN LATERAL (
    -- A call that a crash left has spent its prompt, and holds nothing more.
    SELECT coalesce(sum(amount) FILTER (WHERE lives), 0) AS living, coalesce(sum(prompt) FILTER (WHERE NOT lives), 0) AS lost
    FROM (
      SELECT call_amount(entry, tally.measure) AS amount,
        CASE tally.measure WHEN 'money' THEN held_prompt_cost WHEN 'tokens' THEN held_prompt_tokens END AS prompt,
        -- A run writes one step at a time, so another of its own was left by a crash.
        held_until > clock_timestamp() AND (replying AND purpose = 'reply' AND run_id = run) IS NOT TRUE AS lives
      FROM model_calls entry WHERE state = 'reserved' AND tally_covers(tally, entry)
    ) calls
  ) held
  WHERE need.most < tally.used + held.lost + held.living;
END $$;
--> statement-breakpoint
-- A run that failed, or gave way to a later one, was no reply. What it cost stays counted.
CREATE FUNCTION refund_reply() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE model_calls SET reply = false WHERE run_id = NEW.id AND reply AND state <> 'reserved';
  RETURN NULL;
END $$;
--> statement-breakpoint
-- At commit, so that the tallies are not locked while the run's transaction does the rest of its work.
CREATE CONSTRAINT TRIGGER refund_reply AFTER UPDATE OF state ON runs DEFERRABLE INITIALLY DEFERRED
FOR EACH ROW WHEN (NEW.state = 'failed' OR NEW.state = 'cancelled' AND NEW.superseded_at IS NOT NULL)
EXECUTE FUNCTION refund_reply();

--> statement-breakpoint
-- What was remembered from a branch that its web chat does not show is not recalled.
WITH RECURSIVE shown AS (
  SELECT m.id, m.parent_id FROM conversations c JOIN messages m ON m.id = c.active_leaf_id WHERE c.platform = 'web'
  UNION ALL
  SELECT m.id, m.parent_id FROM shown JOIN messages m ON m.id = shown.parent_id
)
UPDATE memories SET off_branch = true
WHERE message_id IN (
  SELECT m.id FROM messages m JOIN conversations c ON c.id = m.conversation_id WHERE c.platform = 'web'
  EXCEPT SELECT id FROM shown
);
