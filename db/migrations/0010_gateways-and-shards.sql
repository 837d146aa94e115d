CREATE TABLE "gateways" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "gateways_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"platform" text NOT NULL,
	"revision" integer NOT NULL,
	"host" text NOT NULL,
	"pid" integer NOT NULL,
	"process_key" uuid NOT NULL,
	"wanted_shards" integer,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "platform_counters" (
	"platform" text NOT NULL,
	"key" text NOT NULL,
	"turns" bigint[] DEFAULT '{}' NOT NULL,
	"held_until" bigint DEFAULT 0 NOT NULL,
	"highest" bigint,
	"used_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "platform_counters_platform_key_pk" PRIMARY KEY("platform","key")
);
--> statement-breakpoint
CREATE TABLE "shards" (
	"platform" text NOT NULL,
	"index" integer NOT NULL,
	"count" integer NOT NULL,
	"gateway_id" uuid,
	"state" text DEFAULT 'connecting' NOT NULL,
	"problem" text,
	"user_id" text,
	"heard_until" timestamp (3) with time zone,
	"heard_in" jsonb DEFAULT '{}'::jsonb NOT NULL,
	CONSTRAINT "shards_platform_index_pk" PRIMARY KEY("platform","index")
);
--> statement-breakpoint
ALTER TABLE "bots" ADD COLUMN "changed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "platform_messages" ADD COLUMN "history_only" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "shards" ADD CONSTRAINT "shards_gateway_id_gateways_id_fk" FOREIGN KEY ("gateway_id") REFERENCES "public"."gateways"("id") ON DELETE set null ON UPDATE no action;