import { z } from "zod";

// A backup is gzipped JSON, one value a line: see docs/backups.md. Every later release must read version 1.

export const FORMAT = "troupe-backup";
export const VERSION = 1;

export const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  madeAt: z.iso.datetime(),
  from: z.string(),
  /** The last that had been applied, and how many had. `when` is what identifies it. */
  migration: z.object({ name: z.string(), count: z.int().positive(), when: z.number() }),
  /** A known text, encrypted, by which the right key can be told without loading anything. */
  keyCheck: z.string().nullable(),
});

/** The rows that follow it are arrays, which hold each column as Postgres writes it in text. */
export const tableSchema = z.object({ table: z.string(), columns: z.array(z.string()).min(1) });

export const footerSchema = z.object({
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
  indexes: z.array(z.object({ name: z.string(), definition: z.string() })),
});

/** The last line. Its hash is of all the lines before it. */
export const sealSchema = z.object({ sha256: z.string() });

export type Header = z.infer<typeof headerSchema>;
export type TableStart = z.infer<typeof tableSchema>;
export type Footer = z.infer<typeof footerSchema>;
