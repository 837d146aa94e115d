CREATE TABLE "api_keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"person_id" uuid NOT NULL,
	"space_id" uuid NOT NULL,
	"role" text NOT NULL,
	"name" text NOT NULL,
	"secret_hash" text NOT NULL,
	"ending" text NOT NULL,
	"expires_at" timestamp (3) with time zone,
	"last_used_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "api_keys_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "seen_events" (
	"platform" text NOT NULL,
	"key" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "seen_events_platform_key_pk" PRIMARY KEY("platform","key")
);
--> statement-breakpoint
CREATE TABLE "link_attempts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"person_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "link_requests" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"code_hash" text,
	"state" text DEFAULT 'issued' NOT NULL,
	"issuer_id" uuid NOT NULL,
	"issued_on" text NOT NULL,
	"taker_id" uuid,
	"taken_on" text,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "link_requests_codeHash_unique" UNIQUE("code_hash")
);
--> statement-breakpoint
CREATE TABLE "merged_people" (
	"former_id" uuid PRIMARY KEY NOT NULL,
	"person_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "bots" ADD COLUMN "warnings" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "budget_tallies" ADD COLUMN "split_id" uuid;--> statement-breakpoint
ALTER TABLE "budget_tallies" ADD COLUMN "used_at_split" bigint;--> statement-breakpoint
ALTER TABLE "memories" ADD COLUMN "added_on" text;--> statement-breakpoint
ALTER TABLE "model_calls" ADD COLUMN "via_api" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "identities" ADD COLUMN "admission" text;--> statement-breakpoint
ALTER TABLE "identities" ADD COLUMN "knocked_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "direct_space_id" uuid;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "client_request" jsonb;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "key_role" text;--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "retry_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "memberships" ADD COLUMN "seen_only" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "invites" ADD COLUMN "person_id" uuid;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_space_id_spaces_id_fk" FOREIGN KEY ("space_id") REFERENCES "public"."spaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "link_attempts" ADD CONSTRAINT "link_attempts_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "link_requests" ADD CONSTRAINT "link_requests_issuer_id_people_id_fk" FOREIGN KEY ("issuer_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "link_requests" ADD CONSTRAINT "link_requests_taker_id_people_id_fk" FOREIGN KEY ("taker_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "merged_people" ADD CONSTRAINT "merged_people_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "api_keys_person_id_index" ON "api_keys" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "api_keys_space_id_index" ON "api_keys" USING btree ("space_id");--> statement-breakpoint
CREATE INDEX "seen_events_created_at_index" ON "seen_events" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "link_attempts_person_id_index" ON "link_attempts" USING btree ("person_id");--> statement-breakpoint
ALTER TABLE "invites" ADD CONSTRAINT "invites_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "conversations_api_index" ON "conversations" USING btree ("person_id","persona_id","last_message_at") WHERE "conversations"."platform" = 'api';