DROP INDEX "messages_persona_id_index";--> statement-breakpoint
CREATE INDEX "conversations_deleted_index" ON "conversations" USING btree ("space_id") WHERE "conversations"."deleted_at" is not null;--> statement-breakpoint
CREATE INDEX "messages_replies_index" ON "messages" USING btree ("persona_id","conversation_id","position") WHERE "messages"."persona_id" is not null;--> statement-breakpoint
CREATE INDEX "memories_corrected_index" ON "memories" USING btree ("space_id") WHERE "memories"."kind" = 'fact' and "memories"."version" > 1;--> statement-breakpoint
CREATE INDEX "runs_open_here_index" ON "runs" USING btree ("conversation_id") WHERE "runs"."ended_at" is null;