import { CredentialsSignin } from "next-auth";
import type { RefusalCode } from "./explain-refusal.ts";

/** The one kind of error whose `code` next-auth passes on to the sign-in page. */
export class Refusal extends CredentialsSignin {
  constructor(code: RefusalCode) {
    super();
    this.code = code;
  }
}
