import { TroupeError } from "../../errors.ts";

/** A hard limit stopped a call before it was made. The message is for admins. */
export class BudgetError extends TroupeError {
  override readonly name = "BudgetError";
  /** For the person who asked: it says when the limit resets, and names no provider and no sum of the owner's. */
  readonly notice: string;
  readonly resetsAt: Date | null;
  /** A cheaper model, or one with a price, may still fit. */
  readonly dependsOnModel: boolean;

  /** The limit is this person's own, and not one that others in the channel share. */
  readonly personal: boolean;

  constructor(
    message: string,
    details: Pick<BudgetError, "notice" | "resetsAt" | "dependsOnModel"> & { personal?: boolean },
  ) {
    super("rate_limited", message);
    this.personal = details.personal ?? false;
    this.notice = details.notice;
    this.resetsAt = details.resetsAt;
    this.dependsOnModel = details.dependsOnModel;
  }
}
