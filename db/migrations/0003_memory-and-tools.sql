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
	"message_id" uuid,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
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
	"by_kind" text NOT NULL,
	"by_id" uuid,
	"undoes" uuid,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "approvals" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "approvals_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"run_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"tool" text NOT NULL,
	"label" text NOT NULL,
	"decider" text NOT NULL,
	"input" text,
	"state" text DEFAULT 'pending' NOT NULL,
	"decided_by" uuid,
	"decided_at" timestamp (3) with time zone,
	"granted_until" timestamp (3) with time zone,
	"expires_at" timestamp (3) with time zone NOT NULL,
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
ALTER TABLE "people" ADD COLUMN "memory_off" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "out_of_history" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "resumes" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_private_to_people_id_fk" FOREIGN KEY ("private_to") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "documents" ADD CONSTRAINT "documents_message_id_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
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
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_decided_by_people_id_fk" FOREIGN KEY ("decided_by") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_calls" ADD CONSTRAINT "tool_calls_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "documents_space_id_index" ON "documents" USING btree ("space_id");--> statement-breakpoint
CREATE INDEX "documents_message_id_index" ON "documents" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "memories_space_id_seq_index" ON "memories" USING btree ("space_id","seq");--> statement-breakpoint
CREATE INDEX "memories_terms_index" ON "memories" USING gin ("terms");--> statement-breakpoint
CREATE INDEX "memories_source_message_ids_index" ON "memories" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "memories_message_id_index" ON "memories" USING btree ("message_id");--> statement-breakpoint
CREATE INDEX "memories_conversation_id_index" ON "memories" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "memories_author_id_index" ON "memories" USING btree ("author_id");--> statement-breakpoint
CREATE INDEX "memories_document_id_part_index" ON "memories" USING btree ("document_id","part") WHERE "memories"."document_id" is not null;--> statement-breakpoint
CREATE INDEX "memories_superseded_by_id_index" ON "memories" USING btree ("superseded_by_id") WHERE "memories"."superseded_by_id" is not null;--> statement-breakpoint
CREATE INDEX "memories_facts_index" ON "memories" USING btree ("space_id","about_id") WHERE "memories"."kind" = 'fact';--> statement-breakpoint
CREATE UNIQUE INDEX "memories_one_journal_entry" ON "memories" USING btree ("message_id") WHERE "memories"."kind" = 'journal';--> statement-breakpoint
CREATE UNIQUE INDEX "memories_imported_id" ON "memories" USING btree ("space_id","imported_id") WHERE "memories"."imported_id" is not null;--> statement-breakpoint
CREATE INDEX "memory_uses_run_id_index" ON "memory_uses" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "memory_changes_memory_id_seq_index" ON "memory_changes" USING btree ("memory_id","seq");--> statement-breakpoint
CREATE INDEX "memory_changes_batch_id_index" ON "memory_changes" USING btree ("batch_id");--> statement-breakpoint
CREATE INDEX "memory_changes_space_id_seq_index" ON "memory_changes" USING btree ("space_id","seq");--> statement-breakpoint
CREATE INDEX "memory_changes_by_id_index" ON "memory_changes" USING btree ("by_id");--> statement-breakpoint
CREATE INDEX "memory_changes_source_message_ids_index" ON "memory_changes" USING gin ("source_message_ids");--> statement-breakpoint
CREATE INDEX "approvals_run_id_index" ON "approvals" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "approvals_conversation_id_tool_index" ON "approvals" USING btree ("conversation_id","tool");--> statement-breakpoint
CREATE INDEX "approvals_pending_index" ON "approvals" USING btree ("expires_at") WHERE "approvals"."state" = 'pending';