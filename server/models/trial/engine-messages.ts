export interface Job {
  messages: { role: string; content: string }[];
  maxTokens: number;
  temperature: number;
}

export interface Outcome {
  inputTokens: number;
  outputTokens: number;
  /** The process's resident memory, in bytes. */
  memory: number;
}

export type Order = { type: "write"; job: Job } | { type: "stop" };

export type Report =
  | { type: "ready" }
  | { type: "text"; text: string }
  | { type: "done"; outcome: Outcome }
  | { type: "too_long" }
  | { type: "failed"; stage: "runtime" | "load" | "write"; message: string };
