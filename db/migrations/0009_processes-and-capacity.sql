CREATE TABLE "capacity" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"at_once_per_worker" integer NOT NULL,
	"waiting_per_space" integer NOT NULL,
	"waiting_in_all" integer NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	CONSTRAINT "capacity_single_row" CHECK ("capacity"."only")
);
--> statement-breakpoint
CREATE TABLE "processes" (
	"id" uuid PRIMARY KEY NOT NULL,
	"roles" text[] NOT NULL,
	"host" text NOT NULL,
	"pid" integer NOT NULL,
	"version" text NOT NULL,
	"url" text,
	"leads" boolean DEFAULT false NOT NULL,
	"local_models" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"trial_discards" integer DEFAULT 0 NOT NULL,
	"started_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"heartbeat_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "undelivered_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "dismissed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "retried_at" timestamp (3) with time zone;--> statement-breakpoint
CREATE INDEX "outbox_undelivered_index" ON "outbox" USING btree ("seq") WHERE "outbox"."undelivered_at" is not null and "outbox"."state" <> 'delivered';--> statement-breakpoint
CREATE INDEX "runs_waiting_index" ON "runs" USING btree ("space_id") WHERE "runs"."state" = 'accepted';--> statement-breakpoint
CREATE INDEX "silences_overload_index" ON "silences" USING btree ("created_at") WHERE "silences"."reason" in ('server_busy', 'overloaded');