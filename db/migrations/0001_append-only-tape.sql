CREATE FUNCTION guard_tape() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    -- An entry goes only when its run has gone.
    IF NOT EXISTS (SELECT FROM runs WHERE id = OLD.run_id) THEN
      RETURN OLD;
    END IF;
  ELSIF NEW.data IS NULL
    AND (NEW.seq, NEW.run_id, NEW.attempt, NEW.type, NEW.at) = (OLD.seq, OLD.run_id, OLD.attempt, OLD.type, OLD.at) THEN
    RETURN NEW;
  END IF;
  RAISE EXCEPTION 'A tape is append-only: an entry can be redacted, but not changed or removed.';
END
$$;
--> statement-breakpoint
CREATE TRIGGER guard_tape BEFORE UPDATE OR DELETE ON tape_entries FOR EACH ROW EXECUTE FUNCTION guard_tape();
