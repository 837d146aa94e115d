import { TroupeError } from "../../errors.ts";

interface Refusal {
  /** For the person who asked: it says when the limit resets, and names no provider and no sum of the owner's. */
  notice: string;
  resetsAt: Date | null;
  /** A cheaper model, or one with a price, may still fit. */
  dependsOnModel: boolean;
  /** The limit asks for the cheap model when it runs low. */
  useCheap?: boolean;
  /** The limit is this person's own, and not one that others in the channel share. */
  personal?: boolean;
  /** Tells one refusal from another: it changes with the limit, its period and the cause. */
  occasion?: string;
}

/** A hard limit stopped a call before it was made. The message is for admins. */
export class BudgetError extends TroupeError {
  override readonly name = "BudgetError";
  readonly notice: string;
  readonly resetsAt: Date | null;
  readonly dependsOnModel: boolean;
  readonly useCheap: boolean;
  readonly personal: boolean;
  readonly occasion: string;

  constructor(message: string, refusal: Refusal) {
    super("rate_limited", message);
    this.notice = refusal.notice;
    this.resetsAt = refusal.resetsAt;
    this.dependsOnModel = refusal.dependsOnModel;
    this.useCheap = refusal.useCheap ?? false;
    this.personal = refusal.personal ?? false;
    this.occasion = refusal.occasion ?? "";
  }
}
