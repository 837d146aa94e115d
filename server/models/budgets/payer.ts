/** Whose budgets a call counts against, and what it is listed under. */
export interface Payer {
  /** Null for work that serves the whole installation. */
  spaceId: string | null;
  personId?: string | null;
  personaId?: string | null;
  runId?: string | null;
  /** The run answers a request at `/v1`. */
  viaApi?: boolean;
}
