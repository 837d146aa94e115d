import { requiredText } from "../../text.ts";

export const MAX_FACT_LENGTH = 500;
/** In one server, counting those that wait for review. */
export const MAX_FACTS_ABOUT_PERSON = 200;
export const MAX_FACTS_ABOUT_SERVER = 2000;

export const factText = requiredText(MAX_FACT_LENGTH, "Write what should be remembered.");
