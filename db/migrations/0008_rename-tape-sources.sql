-- When accounts are linked or unlinked, a person's id changes. An entry must go on naming them, or erasure would miss it.
CREATE OR REPLACE FUNCTION guard_tape() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    -- An entry goes only when its run has gone.
    IF NOT EXISTS (SELECT FROM runs WHERE id = OLD.run_id) THEN
      RETURN OLD;
    END IF;
  ELSIF NEW.data IS NULL
    AND (NEW.seq, NEW.run_id, NEW.attempt, NEW.type, NEW.at) = (OLD.seq, OLD.run_id, OLD.attempt, OLD.type, OLD.at) THEN
    RETURN NEW;
  ELSIF current_setting('troupe.renaming_sources', true) = 'on'
    AND to_jsonb(NEW) - 'source_person_ids' = to_jsonb(OLD) - 'source_person_ids' THEN
    RETURN NEW;
  END IF;
  RAISE EXCEPTION 'A tape is append-only: an entry can be redacted, but not changed or removed.';
END
$$;
