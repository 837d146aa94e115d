CREATE TABLE "conditioning" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "conditioning_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"space_id" uuid NOT NULL,
	"persona_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"reason" text NOT NULL,
	"author_id" uuid NOT NULL,
	"by_staff" boolean NOT NULL,
	"person_id" uuid,
	"channel_id" uuid,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "expressions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "expressions_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"space_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"platform_id" text,
	"name" text NOT NULL,
	"url" text,
	"file_id" uuid,
	"animated" boolean DEFAULT false NOT NULL,
	"platform_tag" text,
	"platform_description" text,
	"unavailable" text,
	"rejection" text,
	"picture_problem" text,
	"enabled" boolean DEFAULT true NOT NULL,
	"persona_ids" uuid[],
	"emotion" text DEFAULT '' NOT NULL,
	"description" text DEFAULT '' NOT NULL,
	"labelled_by_model" boolean DEFAULT false NOT NULL,
	"labelling" text,
	"label_problem" text,
	"version" integer DEFAULT 1 NOT NULL,
	"deleted_at" timestamp (3) with time zone,
	CONSTRAINT "expressions_platform_id" UNIQUE("space_id","kind","platform_id")
);
--> statement-breakpoint
CREATE TABLE "lorebook_links" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"lorebook_id" uuid NOT NULL,
	"persona_id" uuid,
	"channel_id" uuid,
	CONSTRAINT "lorebook_links_target" UNIQUE NULLS NOT DISTINCT("lorebook_id","persona_id","channel_id")
);
--> statement-breakpoint
CREATE TABLE "lorebooks" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid NOT NULL,
	"name" text NOT NULL,
	"description" text DEFAULT '' NOT NULL,
	"entries" json NOT NULL,
	"extra" json DEFAULT '{}'::json NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "model_quirks" (
	"model" text NOT NULL,
	"quirk" text NOT NULL,
	"seen_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "model_quirks_model_quirk_pk" PRIMARY KEY("model","quirk")
);
--> statement-breakpoint
CREATE TABLE "persona_assets" (
	"persona_id" uuid NOT NULL,
	"path" text NOT NULL,
	"file_id" uuid NOT NULL,
	CONSTRAINT "persona_assets_persona_id_file_id_pk" PRIMARY KEY("persona_id","file_id")
);
--> statement-breakpoint
CREATE TABLE "persona_versions" (
	"persona_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"origin" text NOT NULL,
	"restored_from" integer,
	"author_id" uuid,
	"fields" json NOT NULL,
	"avatar_id" uuid,
	"changed" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "persona_versions_persona_id_version_pk" PRIMARY KEY("persona_id","version")
);
--> statement-breakpoint
CREATE TABLE "presets" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid NOT NULL,
	"name" text NOT NULL,
	"body" json NOT NULL,
	"extra" json DEFAULT '{}'::json NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"deleted_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "invites" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"token_hash" text NOT NULL,
	"name" text NOT NULL,
	"grants" jsonb NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "invites_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "platform_accounts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"platform" text NOT NULL,
	"platform_id" text NOT NULL,
	"username" text NOT NULL,
	"person_id" uuid NOT NULL,
	"session_version" integer DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "platform_accounts_platform_id" UNIQUE("platform","platform_id")
);
--> statement-breakpoint
CREATE TABLE "sign_in_apps" (
	"platform" text PRIMARY KEY NOT NULL,
	"client_id" text,
	"encrypted_secret" text
);
--> statement-breakpoint
CREATE TABLE "standings" (
	"person_id" uuid NOT NULL,
	"space_id" uuid NOT NULL,
	"manages_space" boolean DEFAULT false NOT NULL,
	"role_ids" text[] DEFAULT '{}' NOT NULL,
	"checked_at" timestamp (3) with time zone,
	CONSTRAINT "standings_person_id_space_id_pk" PRIMARY KEY("person_id","space_id")
);
--> statement-breakpoint
CREATE TABLE "global_variables" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"space_id" uuid NOT NULL,
	"person_id" uuid,
	"channel_id" uuid,
	"values" jsonb NOT NULL,
	CONSTRAINT "global_variables_audience" UNIQUE NULLS NOT DISTINCT("space_id","person_id","channel_id")
);
--> statement-breakpoint
ALTER TABLE "audit_entries" ALTER COLUMN "subject_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "via" text;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "summary" text;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD COLUMN "changes" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "user_name" text;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "reset_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "hidden" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "extras" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "edited_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "deleted_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "voice" text DEFAULT 'bot' NOT NULL;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "replaces_id" uuid;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "shown" text;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "expression" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "effects" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "progress" jsonb;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "withdrawn_because" text;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "card" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "extra" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "preset_id" uuid;--> statement-breakpoint
ALTER TABLE "personas" ADD COLUMN "trigger_words" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "kind" text DEFAULT 'normal' NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "replaces_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "instruction" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "cause" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "requested" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "restarts" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "superseded_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "channels" ADD COLUMN "speaker_problem" text;--> statement-breakpoint
ALTER TABLE "memberships" ADD COLUMN "presence" text;--> statement-breakpoint
ALTER TABLE "conditioning" ADD CONSTRAINT "conditioning_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conditioning" ADD CONSTRAINT "conditioning_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conditioning" ADD CONSTRAINT "conditioning_author_id_people_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conditioning" ADD CONSTRAINT "conditioning_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conditioning" ADD CONSTRAINT "conditioning_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expressions" ADD CONSTRAINT "expressions_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expressions" ADD CONSTRAINT "expressions_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "lorebook_links" ADD CONSTRAINT "lorebook_links_lorebook_id_lorebooks_id_fk" FOREIGN KEY ("lorebook_id") REFERENCES "public"."lorebooks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "lorebook_links" ADD CONSTRAINT "lorebook_links_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "lorebook_links" ADD CONSTRAINT "lorebook_links_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "lorebooks" ADD CONSTRAINT "lorebooks_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "persona_assets" ADD CONSTRAINT "persona_assets_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "persona_assets" ADD CONSTRAINT "persona_assets_file_id_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."files"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "persona_versions" ADD CONSTRAINT "persona_versions_persona_id_personas_id_fk" FOREIGN KEY ("persona_id") REFERENCES "public"."personas"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "persona_versions" ADD CONSTRAINT "persona_versions_author_id_people_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "persona_versions" ADD CONSTRAINT "persona_versions_avatar_id_files_id_fk" FOREIGN KEY ("avatar_id") REFERENCES "public"."files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "presets" ADD CONSTRAINT "presets_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "platform_accounts" ADD CONSTRAINT "platform_accounts_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "standings" ADD CONSTRAINT "standings_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "standings" ADD CONSTRAINT "standings_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "global_variables" ADD CONSTRAINT "global_variables_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "global_variables" ADD CONSTRAINT "global_variables_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "global_variables" ADD CONSTRAINT "global_variables_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "conditioning_space_id_persona_id_index" ON "conditioning" USING btree ("space_id","persona_id");--> statement-breakpoint
CREATE INDEX "expressions_file_id_index" ON "expressions" USING btree ("file_id");--> statement-breakpoint
CREATE INDEX "lorebook_links_persona_id_index" ON "lorebook_links" USING btree ("persona_id");--> statement-breakpoint
CREATE INDEX "lorebook_links_channel_id_index" ON "lorebook_links" USING btree ("channel_id");--> statement-breakpoint
CREATE INDEX "lorebooks_space_id_index" ON "lorebooks" USING btree ("space_id");--> statement-breakpoint
CREATE INDEX "persona_assets_file_id_index" ON "persona_assets" USING btree ("file_id");--> statement-breakpoint
CREATE INDEX "persona_versions_avatar_id_index" ON "persona_versions" USING btree ("avatar_id");--> statement-breakpoint
CREATE INDEX "presets_space_id_index" ON "presets" USING btree ("space_id");--> statement-breakpoint
CREATE INDEX "platform_accounts_person_id_index" ON "platform_accounts" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "standings_space_id_index" ON "standings" USING btree ("space_id");--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_replaces_id_messages_id_fk" FOREIGN KEY ("replaces_id") REFERENCES "public"."messages"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "personas" ADD CONSTRAINT "personas_preset_id_presets_id_fk" FOREIGN KEY ("preset_id") REFERENCES "public"."presets"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_replaces_id_messages_id_fk" FOREIGN KEY ("replaces_id") REFERENCES "public"."messages"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_entries_space_id_seq_index" ON "audit_entries" USING btree ("space_id","seq");--> statement-breakpoint
CREATE INDEX "messages_conversation_id_deleted_at_index" ON "messages" USING btree ("conversation_id","deleted_at") WHERE "messages"."deleted_at" is not null;--> statement-breakpoint
CREATE INDEX "outbox_replaces_id_index" ON "outbox" USING btree ("replaces_id") WHERE "outbox"."replaces_id" is not null;--> statement-breakpoint
CREATE INDEX "runs_replaces_id_index" ON "runs" USING btree ("replaces_id") WHERE "runs"."replaces_id" is not null;