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
