CREATE TABLE "documents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"persona_id" uuid,
	"channel_id" uuid,
	"private_to" uuid,
	"age_restricted" boolean DEFAULT false NOT NULL,
	"shared" boolean DEFAULT false NOT NULL,
	"title" text NOT NULL,
	"conversation_id" uuid,
	"message_id" uuid,
	"remembered" boolean DEFAULT true NOT NULL,
	"file_name" text DEFAULT '' NOT NULL,
	"size" integer DEFAULT 0 NOT NULL,
	"content" "bytea",
	"digest" text,
	"format" text,
	"state" text DEFAULT 'reading' NOT NULL,
	"problem" text,
	"chunks" jsonb,
	"parts" integer DEFAULT 0 NOT NULL,
	"indexed_parts" integer DEFAULT 0 NOT NULL,
	"claim" uuid,
	"claimed_until" timestamp (3) with time zone,
	"attempts" integer DEFAULT 0 NOT NULL,
	"replaces_id" uuid,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "memories" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "memories_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"space_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"persona_id" uuid,
	"channel_id" uuid,
	"private_to" uuid,
	"age_restricted" boolean DEFAULT false NOT NULL,
	"shared" boolean DEFAULT false NOT NULL,
	"text" text NOT NULL,
	"author_id" uuid,
	"author_name" text,
	"said_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"conversation_id" uuid,
	"message_id" uuid,
	"imported_id" text,
	"document_id" uuid,
	"part" integer,
	"section" text,
	"about_id" uuid,
	"written_by" text,
	"pinned" boolean DEFAULT false NOT NULL,
	"status" text DEFAULT 'active' NOT NULL,
	"superseded_by_id" uuid,
	"replaces_ids" uuid[],
	"terms" "tsvector" NOT NULL,
	"term_count" integer NOT NULL,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"changed_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "memory_uses" (
	"memory_id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"score" real,
	CONSTRAINT "memory_uses_memory_id_run_id_pk" PRIMARY KEY("memory_id","run_id")
);
--> statement-breakpoint
CREATE TABLE "fact_checks" (
	"memory_id" uuid PRIMARY KEY NOT NULL,
	"claimed_until" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memory_changes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "memory_changes_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"space_id" uuid NOT NULL,
	"memory_id" uuid NOT NULL,
	"batch_id" uuid NOT NULL,
	"reason" text NOT NULL,
	"before" jsonb,
	"after" jsonb NOT NULL,
	"version" integer NOT NULL,
	"by_kind" text NOT NULL,
	"by_id" uuid,
	"undoes" uuid,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "note_origins" (
	"note_id" uuid NOT NULL,
	"space_id" uuid NOT NULL,
	"channel_id" uuid,
	"private_to" uuid,
	"age_restricted" boolean DEFAULT false NOT NULL,
	"shared" boolean DEFAULT false NOT NULL,
	"memory_id" uuid
);
--> statement-breakpoint
CREATE TABLE "notes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "notes_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"space_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"persona_id" uuid NOT NULL,
	"message_id" uuid NOT NULL,
	"channel_id" uuid,
	"private_to" uuid,
	"age_restricted" boolean DEFAULT false NOT NULL,
	"shared" boolean DEFAULT false NOT NULL,
	"text" text,
	"origin_count" integer DEFAULT 0 NOT NULL,
	"edited" boolean DEFAULT false NOT NULL,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "summaries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "summaries_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"space_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"message_id" uuid NOT NULL,
	"channel_id" uuid,
	"private_to" uuid,
	"age_restricted" boolean DEFAULT false NOT NULL,
	"shared" boolean DEFAULT false NOT NULL,
	"state" text DEFAULT 'waiting' NOT NULL,
	"cause" text NOT NULL,
	"text" text,
	"message_count" integer DEFAULT 0 NOT NULL,
	"room" integer,
	"missed_start" integer,
	"attempts" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp (3) with time zone,
	"problem" text,
	"edited" boolean DEFAULT false NOT NULL,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "allowed_addresses" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"entries" text[] NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	CONSTRAINT "allowed_addresses_single_row" CHECK ("allowed_addresses"."only")
);
--> statement-breakpoint
CREATE TABLE "search_engine" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"kind" text NOT NULL,
	"url" text NOT NULL,
	"encrypted_key" text,
	CONSTRAINT "search_engine_single_row" CHECK ("search_engine"."only")
);
--> statement-breakpoint
CREATE TABLE "workspaces" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid NOT NULL,
	"name" text NOT NULL,
	"path" text NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "workspaces_name" UNIQUE("space_id","name")
);
--> statement-breakpoint
CREATE TABLE "embedding_queue" (
	"memory_id" uuid PRIMARY KEY NOT NULL,
	"priority" bigint NOT NULL,
	"claimed_until" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "memory_embeddings" (
	"memory_id" uuid PRIMARY KEY NOT NULL,
	"model" text NOT NULL,
	"embedding" vector NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memory_terms" (
	"space_id" uuid NOT NULL,
	"term" text NOT NULL,
	"writer" bigint DEFAULT 0 NOT NULL,
	"memories" integer NOT NULL,
	CONSTRAINT "memory_terms_space_id_term_writer_pk" PRIMARY KEY("space_id","term","writer")
);
--> statement-breakpoint
CREATE TABLE "search_index" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"choice" text DEFAULT 'local' NOT NULL,
	"provider_id" uuid,
	"provider_model" text,
	"version" integer DEFAULT 1 NOT NULL,
	"model" text,
	"dimensions" integer,
	"unrelated_cosine" real,
	"related_cosine" real,
	"problem" text,
	"slow_at" timestamp (3) with time zone,
	"stemmer" text,
	"stale_up_to" bigint,
	CONSTRAINT "search_index_single_row" CHECK ("search_index"."only")
);
--> statement-breakpoint
CREATE TABLE "approvals" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "approvals_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"run_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"tool" text NOT NULL,
	"label" text NOT NULL,
	"fingerprint" text,
	"decider" text NOT NULL,
	"input" text,
	"state" text DEFAULT 'pending' NOT NULL,
	"decided_by" uuid,
	"decided_at" timestamp (3) with time zone,
	"granted_until" timestamp (3) with time zone,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"card_id" text,
	"card_state" text,
	"card_tries" integer DEFAULT 0 NOT NULL,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tool_calls" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"run_id" uuid NOT NULL,
	"step" integer NOT NULL,
	"position" integer NOT NULL,
	"request" json NOT NULL,
	"started_at" timestamp (3) with time zone,
	"output" text,
	"enclosures" jsonb,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "tool_calls_place" UNIQUE("run_id","step","position")
);
--> statement-breakpoint
CREATE TABLE "tool_images" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"run_id" uuid NOT NULL,
	"media_type" text NOT NULL,
	"content" "bytea" NOT NULL,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "command_sandbox" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"tier" text NOT NULL,
	"programs" jsonb NOT NULL,
	"space_ids" uuid[] NOT NULL,
	"seconds" integer NOT NULL,
	"memory_mb" integer NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	CONSTRAINT "command_sandbox_single_row" CHECK ("command_sandbox"."only")
);
--> statement-breakpoint
CREATE TABLE "mcp_servers" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid,
	"name" text NOT NULL,
	"prefix" text NOT NULL,
	"target" jsonb NOT NULL,
	"secrets" jsonb NOT NULL,
	"enabled" boolean DEFAULT true NOT NULL,
	"tools" json DEFAULT '[]'::json NOT NULL,
	"checked_at" timestamp (3) with time zone,
	"problem" text,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tool_rules" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid,
	"channel_id" uuid,
	"persona_id" uuid,
	"tool" text NOT NULL,
	"by_owner" boolean NOT NULL,
	"policy" text,
	"caller" text,
	"decider" text,
	"fingerprint" text,
	CONSTRAINT "tool_rules_scope" UNIQUE NULLS NOT DISTINCT("space_id","channel_id","persona_id","tool","by_owner")
);
--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "pinned" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "image_ids" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "reactions" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "answers" text;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "memory_off" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "out_of_history" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "erased_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "erasing" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "acknowledges_stop" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "resumes" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "access" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "follows_parent" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "was_age_restricted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "memberships" ADD COLUMN "role_ids" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "memberships" ADD COLUMN "roles_seen_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "spaces" ADD COLUMN "erase_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "global_variables" ADD COLUMN "origins" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_private_to_people_id_fk" FOREIGN KEY ("private_to") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_message_id_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_replaces_id_documents_id_fk" FOREIGN KEY ("replaces_id") REFERENCES "public"."documents"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_private_to_people_id_fk" FOREIGN KEY ("private_to") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_author_id_people_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_message_id_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_document_id_documents_id_fk" FOREIGN KEY ("document_id") REFERENCES "public"."documents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_about_id_people_id_fk" FOREIGN KEY ("about_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_superseded_by_id_memories_id_fk" FOREIGN KEY ("superseded_by_id") REFERENCES "public"."memories"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_uses" ADD CONSTRAINT "memory_uses_memory_id_memories_id_fk" FOREIGN KEY ("memory_id") REFERENCES "public"."memories"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_uses" ADD CONSTRAINT "memory_uses_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "fact_checks" ADD CONSTRAINT "fact_checks_memory_id_memories_id_fk" FOREIGN KEY ("memory_id") REFERENCES "public"."memories"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_changes" ADD CONSTRAINT "memory_changes_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_changes" ADD CONSTRAINT "memory_changes_memory_id_memories_id_fk" FOREIGN KEY ("memory_id") REFERENCES "public"."memories"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_changes" ADD CONSTRAINT "memory_changes_by_id_people_id_fk" FOREIGN KEY ("by_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "note_origins" ADD CONSTRAINT "note_origins_note_id_notes_id_fk" FOREIGN KEY ("note_id") REFERENCES "public"."notes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "note_origins" ADD CONSTRAINT "note_origins_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "note_origins" ADD CONSTRAINT "note_origins_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "note_origins" ADD CONSTRAINT "note_origins_private_to_people_id_fk" FOREIGN KEY ("private_to") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_message_id_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_private_to_people_id_fk" FOREIGN KEY ("private_to") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summaries" ADD CONSTRAINT "summaries_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summaries" ADD CONSTRAINT "summaries_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summaries" ADD CONSTRAINT "summaries_message_id_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summaries" ADD CONSTRAINT "summaries_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summaries" ADD CONSTRAINT "summaries_private_to_people_id_fk" FOREIGN KEY ("private_to") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "workspaces" ADD CONSTRAINT "workspaces_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "embedding_queue" ADD CONSTRAINT "embedding_queue_memory_id_memories_id_fk" FOREIGN KEY ("memory_id") REFERENCES "public"."memories"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_embeddings" ADD CONSTRAINT "memory_embeddings_memory_id_memories_id_fk" FOREIGN KEY ("memory_id") REFERENCES "public"."memories"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_index" ADD CONSTRAINT "search_index_provider_id_providers_id_fk" FOREIGN KEY ("provider_id") REFERENCES "public"."providers"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_decided_by_people_id_fk" FOREIGN KEY ("decided_by") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_calls" ADD CONSTRAINT "tool_calls_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_images" ADD CONSTRAINT "tool_images_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mcp_servers" ADD CONSTRAINT "mcp_servers_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_rules" ADD CONSTRAINT "tool_rules_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_rules" ADD CONSTRAINT "tool_rules_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_rules" ADD CONSTRAINT "tool_rules_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "documents_space_id_index" ON "documents" USING btree ("space_id");--> statement-breakpoint
CREATE INDEX "documents_message_id_index" ON "documents" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "documents_conversation_id_index" ON "documents" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "documents_replaces_id_index" ON "documents" USING btree ("replaces_id") WHERE "documents"."replaces_id" is not null;--> statement-breakpoint
CREATE INDEX "documents_unfinished_index" ON "documents" USING btree ("created_at") WHERE "documents"."state" in ('reading', 'indexing');--> statement-breakpoint
CREATE INDEX "memories_space_id_seq_index" ON "memories" USING btree ("space_id","seq");--> statement-breakpoint
CREATE INDEX "memories_space_id_said_at_seq_index" ON "memories" USING btree ("space_id","said_at","seq");--> statement-breakpoint
CREATE INDEX "memories_inactive_index" ON "memories" USING btree ("space_id","status") WHERE "memories"."status" <> 'active';--> statement-breakpoint
CREATE INDEX "memories_terms_index" ON "memories" USING gin ("terms") WITH (gin_pending_list_limit=128);--> statement-breakpoint
CREATE INDEX "memories_source_message_ids_index" ON "memories" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "memories_channel_id_index" ON "memories" USING btree ("channel_id");--> statement-breakpoint
CREATE INDEX "memories_message_id_index" ON "memories" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "memories_conversation_id_seq_index" ON "memories" USING btree ("conversation_id","seq");--> statement-breakpoint
CREATE INDEX "memories_author_id_index" ON "memories" USING btree ("author_id");--> statement-breakpoint
CREATE INDEX "memories_document_id_part_index" ON "memories" USING btree ("document_id","part") WHERE "memories"."document_id" is not null;--> statement-breakpoint
CREATE INDEX "memories_superseded_by_id_index" ON "memories" USING btree ("superseded_by_id") WHERE "memories"."superseded_by_id" is not null;--> statement-breakpoint
CREATE INDEX "memories_pinned_index" ON "memories" USING btree ("space_id") WHERE "memories"."pinned";--> statement-breakpoint
CREATE INDEX "memories_facts_index" ON "memories" USING btree ("space_id","about_id") WHERE "memories"."kind" = 'fact';--> statement-breakpoint
CREATE UNIQUE INDEX "memories_one_journal_entry" ON "memories" USING btree ("message_id") WHERE "memories"."kind" = 'journal';--> statement-breakpoint
CREATE UNIQUE INDEX "memories_imported_id" ON "memories" USING btree ("space_id","imported_id") WHERE "memories"."imported_id" is not null;--> statement-breakpoint
CREATE INDEX "memory_uses_run_id_index" ON "memory_uses" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "memory_changes_memory_id_seq_index" ON "memory_changes" USING btree ("memory_id","seq");--> statement-breakpoint
CREATE INDEX "memory_changes_batch_id_index" ON "memory_changes" USING btree ("batch_id");--> statement-breakpoint
CREATE INDEX "memory_changes_space_id_seq_index" ON "memory_changes" USING btree ("space_id","seq");--> statement-breakpoint
CREATE INDEX "memory_changes_by_id_index" ON "memory_changes" USING btree ("by_id");--> statement-breakpoint
CREATE INDEX "memory_changes_source_message_ids_index" ON "memory_changes" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "note_origins_note_id_index" ON "note_origins" USING btree ("note_id");--> statement-breakpoint
CREATE INDEX "notes_conversation_id_persona_id_seq_index" ON "notes" USING btree ("conversation_id","persona_id","seq");--> statement-breakpoint
CREATE INDEX "notes_space_id_created_at_index" ON "notes" USING btree ("space_id","created_at");--> statement-breakpoint
CREATE INDEX "notes_message_id_index" ON "notes" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "notes_source_message_ids_index" ON "notes" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "summaries_conversation_id_seq_index" ON "summaries" USING btree ("conversation_id","seq");--> statement-breakpoint
CREATE INDEX "summaries_message_id_index" ON "summaries" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "summaries_source_message_ids_index" ON "summaries" USING gin ("source_message_ids");--> statement-breakpoint
CREATE UNIQUE INDEX "summaries_one_waiting" ON "summaries" USING btree ("message_id") WHERE "summaries"."state" = 'waiting';--> statement-breakpoint
CREATE INDEX "embedding_queue_priority_index" ON "embedding_queue" USING btree ("priority");--> statement-breakpoint
CREATE INDEX "memory_terms_strays" ON "memory_terms" USING btree ("space_id") WHERE "memory_terms"."writer" <> 0;--> statement-breakpoint
CREATE INDEX "approvals_run_id_index" ON "approvals" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "approvals_conversation_id_tool_index" ON "approvals" USING btree ("conversation_id","tool");--> statement-breakpoint
CREATE INDEX "approvals_untold_index" ON "approvals" USING btree ("conversation_id") WHERE "approvals"."card_state" is distinct from "approvals"."state";--> statement-breakpoint
CREATE INDEX "approvals_pending_index" ON "approvals" USING btree ("expires_at") WHERE "approvals"."state" = 'pending';--> statement-breakpoint
CREATE INDEX "tool_images_run_id_index" ON "tool_images" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "mcp_servers_space_id_index" ON "mcp_servers" USING btree ("space_id");--> statement-breakpoint
CREATE INDEX "anchored_states_source_message_ids_index" ON "anchored_states" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "messages_pinned_index" ON "messages" USING btree ("conversation_id") WHERE "messages"."pinned";--> statement-breakpoint
CREATE INDEX "people_opted_out_index" ON "people" USING btree ("id") WHERE "people"."memory_off" or "people"."out_of_history";--> statement-breakpoint
CREATE INDEX "prompt_pieces_source_message_ids_index" ON "prompt_pieces" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "tape_entries_source_message_ids_index" ON "tape_entries" USING gin ("source_message_ids");