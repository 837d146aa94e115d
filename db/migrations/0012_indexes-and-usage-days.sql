CREATE TABLE "usage_days" (
	"starts_at" timestamp (3) with time zone PRIMARY KEY NOT NULL,
	"ends_at" timestamp (3) with time zone NOT NULL,
	"sums" json NOT NULL,
	"times" json NOT NULL
);
--> statement-breakpoint
DROP INDEX "outbox_waiting_index";--> statement-breakpoint
CREATE INDEX "audit_entries_actor_id_index" ON "audit_entries" USING btree ("actor_id");--> statement-breakpoint
CREATE INDEX "conversations_channel_id_index" ON "conversations" USING btree ("channel_id");--> statement-breakpoint
CREATE INDEX "messages_persona_id_index" ON "messages" USING btree ("persona_id") WHERE "messages"."persona_id" is not null;--> statement-breakpoint
CREATE INDEX "messages_input_index" ON "messages" USING btree ("reply_to_id") WHERE "messages"."details" ? 'input';--> statement-breakpoint
CREATE INDEX "documents_private_to_index" ON "documents" USING btree ("private_to") WHERE "documents"."private_to" is not null;--> statement-breakpoint
CREATE INDEX "documents_source_message_ids_index" ON "documents" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "files_source_message_ids_index" ON "files" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "memories_space_id_author_id_index" ON "memories" USING btree ("space_id","author_id");--> statement-breakpoint
CREATE INDEX "memories_about_id_index" ON "memories" USING btree ("about_id") WHERE "memories"."about_id" is not null;--> statement-breakpoint
CREATE INDEX "memories_private_to_index" ON "memories" USING btree ("private_to") WHERE "memories"."private_to" is not null;--> statement-breakpoint
CREATE INDEX "memories_persona_id_index" ON "memories" USING btree ("persona_id") WHERE "memories"."persona_id" is not null;--> statement-breakpoint
CREATE INDEX "memories_source_person_ids_index" ON "memories" USING gin ("source_person_ids");--> statement-breakpoint
CREATE INDEX "model_calls_persona_id_index" ON "model_calls" USING btree ("persona_id");--> statement-breakpoint
CREATE INDEX "notes_persona_id_index" ON "notes" USING btree ("persona_id");--> statement-breakpoint
CREATE INDEX "notes_channel_id_index" ON "notes" USING btree ("channel_id");--> statement-breakpoint
CREATE INDEX "notes_private_to_index" ON "notes" USING btree ("private_to") WHERE "notes"."private_to" is not null;--> statement-breakpoint
CREATE INDEX "summaries_channel_id_index" ON "summaries" USING btree ("channel_id");--> statement-breakpoint
CREATE INDEX "summaries_private_to_index" ON "summaries" USING btree ("private_to") WHERE "summaries"."private_to" is not null;--> statement-breakpoint
CREATE INDEX "outbox_persona_id_index" ON "outbox" USING btree ("persona_id");--> statement-breakpoint
CREATE INDEX "outbox_failed_index" ON "outbox" USING btree ("run_id") WHERE "outbox"."state" = 'failed';--> statement-breakpoint
CREATE INDEX "outbox_input_index" ON "outbox" USING btree ("reply_to_id") WHERE "outbox"."details" ? 'input';--> statement-breakpoint
CREATE INDEX "outbox_open_index" ON "outbox" USING btree ("conversation_id") WHERE "outbox"."state" in ('writing', 'waiting');--> statement-breakpoint
CREATE INDEX "personas_shared_index" ON "personas" USING btree ("id") WHERE "personas"."shared";--> statement-breakpoint
CREATE INDEX "prompt_pieces_source_person_ids_index" ON "prompt_pieces" USING gin ("source_person_ids");--> statement-breakpoint
CREATE INDEX "runs_persona_id_index" ON "runs" USING btree ("persona_id");--> statement-breakpoint
CREATE INDEX "runs_fruitless_index" ON "runs" USING btree ("created_at") WHERE "runs"."state" in ('failed', 'cancelled');--> statement-breakpoint
CREATE INDEX "tape_entries_source_person_ids_index" ON "tape_entries" USING gin ("source_person_ids");