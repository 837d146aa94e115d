CREATE TABLE "budget_tallies" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "budget_tallies_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"person_id" uuid,
	"space_id" uuid,
	"role_id" text,
	"owners_only" boolean NOT NULL,
	"measure" text NOT NULL,
	"starts_at" timestamp (3) with time zone NOT NULL,
	"ends_at" timestamp (3) with time zone NOT NULL,
	"used" bigint NOT NULL,
	"refused_at" timestamp (3) with time zone,
	"warned_at" timestamp (3) with time zone,
	CONSTRAINT "budget_tallies_one_of_a_kind" UNIQUE NULLS NOT DISTINCT("person_id","space_id","role_id","owners_only","measure","starts_at","ends_at")
);
--> statement-breakpoint
CREATE TABLE "budgets" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid,
	"by_owner" boolean NOT NULL,
	"scope" text NOT NULL,
	"role_id" text,
	"role_name" text,
	"person_id" uuid,
	"measure" text NOT NULL,
	"period" text NOT NULL,
	"soft" bigint,
	"hard" bigint,
	"use_cheap" boolean DEFAULT false NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"changed_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "budgets_one_of_a_kind" UNIQUE NULLS NOT DISTINCT("space_id","by_owner","scope","role_id","person_id","measure","period")
);
--> statement-breakpoint
CREATE TABLE "model_calls" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"purpose" text NOT NULL,
	"space_id" uuid,
	"person_id" uuid,
	"persona_id" uuid,
	"run_id" uuid,
	"model_id" uuid,
	"model_name" text NOT NULL,
	"own_key" boolean DEFAULT false NOT NULL,
	"state" text NOT NULL,
	"error_kind" text,
	"input_tokens" integer DEFAULT 0 NOT NULL,
	"output_tokens" integer DEFAULT 0 NOT NULL,
	"cache_read_tokens" integer DEFAULT 0 NOT NULL,
	"cache_write_tokens" integer DEFAULT 0 NOT NULL,
	"reasoning_tokens" integer DEFAULT 0 NOT NULL,
	"estimated" boolean DEFAULT false NOT NULL,
	"cost" bigint,
	"cache_saved" bigint DEFAULT 0 NOT NULL,
	"routing_saved" bigint DEFAULT 0 NOT NULL,
	"routing_could_save" bigint DEFAULT 0 NOT NULL,
	"reply" boolean DEFAULT false NOT NULL,
	"held_until" timestamp (3) with time zone,
	"held_by" uuid,
	"held_roles" text[],
	"held_prompt_tokens" integer,
	"held_prompt_cost" bigint,
	"first_token_ms" integer,
	"duration_ms" integer,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"ended_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "provider_health" (
	"provider_id" uuid PRIMARY KEY NOT NULL,
	"failures" integer NOT NULL,
	"error_kind" text NOT NULL,
	"problem" text NOT NULL,
	"failing_since" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"failed_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"probe_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "schedules" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"kind" text NOT NULL,
	"conversation_id" uuid NOT NULL,
	"persona_id" uuid NOT NULL,
	"person_id" uuid,
	"text" text NOT NULL,
	"cron" text,
	"time_zone" text NOT NULL,
	"next_at" timestamp (3) with time zone NOT NULL,
	"problem" text,
	"source_message_ids" uuid[] DEFAULT '{}' NOT NULL,
	"source_person_ids" uuid[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"cancelled_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "companion_ids" uuid[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "all_answer" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "family_id" uuid;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "user_profile" jsonb;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "lane_of" uuid;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "story_persona_id" uuid;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "level_after" integer;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "details" jsonb;--> statement-breakpoint
ALTER TABLE "memories" ADD COLUMN "room_persona_ids" uuid[];--> statement-breakpoint
ALTER TABLE "memories" ADD COLUMN "off_branch" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "models" ADD COLUMN "tools" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "models" ADD COLUMN "price" jsonb;--> statement-breakpoint
ALTER TABLE "models" ADD COLUMN "priced_as" text;--> statement-breakpoint
ALTER TABLE "providers" ADD COLUMN "space_id" uuid;--> statement-breakpoint
ALTER TABLE "providers" ADD COLUMN "encrypted_spare_keys" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "providers" ADD COLUMN "offered" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "details" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "scheduled" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "queued_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "paced" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "thoughts_of" uuid;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "time_zone" text;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "profile" jsonb;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "structure" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "faces" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "route" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "storyline" jsonb;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "pacing" jsonb DEFAULT '{"enabled":false,"scale":1}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "notice" jsonb;--> statement-breakpoint
ALTER TABLE "search_index" ADD COLUMN "provider_price" double precision;--> statement-breakpoint
ALTER TABLE "spaces" ADD COLUMN "allowed_model_ids" uuid[];--> statement-breakpoint
ALTER TABLE "budgets" ADD CONSTRAINT "budgets_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "budgets" ADD CONSTRAINT "budgets_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_calls" ADD CONSTRAINT "model_calls_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_calls" ADD CONSTRAINT "model_calls_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_calls" ADD CONSTRAINT "model_calls_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_calls" ADD CONSTRAINT "model_calls_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_calls" ADD CONSTRAINT "model_calls_model_id_models_id_fk" FOREIGN KEY ("model_id") REFERENCES "public"."models"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "provider_health" ADD CONSTRAINT "provider_health_provider_id_providers_id_fk" FOREIGN KEY ("provider_id") REFERENCES "public"."providers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "budget_tallies_space_id_index" ON "budget_tallies" USING btree ("space_id");--> statement-breakpoint
CREATE INDEX "model_calls_created_at_index" ON "model_calls" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "model_calls_space_id_created_at_index" ON "model_calls" USING btree ("space_id","created_at");--> statement-breakpoint
CREATE INDEX "model_calls_person_id_created_at_index" ON "model_calls" USING btree ("person_id","created_at");--> statement-breakpoint
CREATE INDEX "model_calls_run_id_index" ON "model_calls" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "model_calls_reserved_index" ON "model_calls" USING btree ("created_at") WHERE "model_calls"."state" = 'reserved';--> statement-breakpoint
CREATE INDEX "schedules_next_at_index" ON "schedules" USING btree ("next_at");--> statement-breakpoint
CREATE INDEX "schedules_person_id_index" ON "schedules" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "schedules_conversation_id_index" ON "schedules" USING btree ("conversation_id");--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_lane_of_conversations_id_fk" FOREIGN KEY ("lane_of") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_story_persona_id_personas_id_fk" FOREIGN KEY ("story_persona_id") REFERENCES "public"."personas"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "providers" ADD CONSTRAINT "providers_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_thoughts_of_messages_id_fk" FOREIGN KEY ("thoughts_of") REFERENCES "public"."messages"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "conversations_family_id_index" ON "conversations" USING btree ("family_id") WHERE "conversations"."family_id" is not null;--> statement-breakpoint
CREATE INDEX "outbox_thoughts_of_index" ON "outbox" USING btree ("thoughts_of") WHERE "outbox"."thoughts_of" is not null;--> statement-breakpoint
CREATE INDEX "outbox_scheduled_index" ON "outbox" USING btree ("deliver_at") WHERE "outbox"."state" = 'scheduled';--> statement-breakpoint
CREATE INDEX "outbox_runless_index" ON "outbox" USING btree ("conversation_id") WHERE "outbox"."scheduled" is not null;--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_lane_of" UNIQUE("lane_of");