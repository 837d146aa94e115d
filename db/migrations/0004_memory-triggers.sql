INSERT INTO search_index DEFAULT VALUES;
--> statement-breakpoint
-- One transaction at a time keeps a space's counts. One that only adds never waits for it, so adding
-- cannot deadlock. One that removes does wait, because no word may outlast its last memory.
CREATE FUNCTION count_memory_terms(space uuid, changed tsvector[], step integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  turn bigint := hashtextextended('memory terms ' || space, 0);
  own bigint := 0;
  emptied text[];
BEGIN
  IF step < 0 THEN
    PERFORM pg_advisory_xact_lock(turn);
  ELSIF NOT pg_try_advisory_xact_lock(turn) THEN
    own := txid_current();
  END IF;
  WITH strays AS (
    DELETE FROM memory_terms WHERE own = 0 AND space_id = space AND writer <> 0 RETURNING term, memories
  ), shares AS (
    SELECT term, step AS memories FROM unnest(changed) terms, unnest(tsvector_to_array(terms) || ''::text) term
    UNION ALL SELECT term, memories FROM strays
  ), counted AS (
    INSERT INTO memory_terms AS kept (space_id, term, writer, memories)
    SELECT space, term, own, sum(memories) FROM shares GROUP BY term
    ON CONFLICT (space_id, term, writer) DO UPDATE SET memories = kept.memories + excluded.memories
    RETURNING term, memories
  )
  SELECT array_agg(term) INTO emptied FROM counted WHERE memories <= 0;
  IF emptied IS NOT NULL THEN
    DELETE FROM memory_terms WHERE space_id = space AND term = ANY(emptied) AND writer = 0;
  END IF;
END $$;
--> statement-breakpoint
-- What was just said goes ahead of imports and files, and within each the newest goes first.
CREATE FUNCTION embedding_priority(seq bigint, kind text, imported_id text) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN seq + CASE WHEN kind IN ('journal', 'fact') AND imported_id IS NULL THEN 1::bigint << 48 ELSE 0 END;
--> statement-breakpoint
CREATE FUNCTION index_added_memories() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM count_memory_terms(space_id, array_agg(terms), 1) FROM added GROUP BY space_id;
  INSERT INTO embedding_queue (memory_id, priority) SELECT id, embedding_priority(seq, kind, imported_id) FROM added;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION index_removed_memories() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM count_memory_terms(space_id, terms, -1)
  FROM (SELECT space_id, array_agg(terms) AS terms FROM removed GROUP BY space_id ORDER BY space_id) spaces;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION index_changed_memory() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (OLD.terms, OLD.space_id) IS DISTINCT FROM (NEW.terms, NEW.space_id) THEN
    PERFORM count_memory_terms(OLD.space_id, ARRAY[OLD.terms], -1);
    PERFORM count_memory_terms(NEW.space_id, ARRAY[NEW.terms], 1);
  END IF;
  IF (OLD.text, OLD.section) IS DISTINCT FROM (NEW.text, NEW.section) THEN
    DELETE FROM memory_embeddings WHERE memory_id = NEW.id;
    INSERT INTO embedding_queue (memory_id, priority)
    VALUES (NEW.id, embedding_priority(NEW.seq, 'fact', NULL))
    ON CONFLICT (memory_id) DO UPDATE SET priority = excluded.priority, claimed_until = NULL;
  END IF;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER memories_added AFTER INSERT ON memories REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION index_added_memories();
--> statement-breakpoint
CREATE TRIGGER memories_removed AFTER DELETE ON memories REFERENCING OLD TABLE AS removed
FOR EACH STATEMENT EXECUTE FUNCTION index_removed_memories();
--> statement-breakpoint
CREATE TRIGGER memory_changed AFTER UPDATE OF text, terms, section, space_id ON memories
FOR EACH ROW EXECUTE FUNCTION index_changed_memory();
