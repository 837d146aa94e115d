import type { TRPCLink } from "@trpc/client";
import { observable } from "@trpc/server/observable";
import type { AppRouter } from "@/server/trpc/router.ts";

/** Tells whether the person signed in again. */
type Prompt = () => Promise<boolean>;

let prompt: Prompt | undefined;

/** Returns the function that takes it away. */
export function setSignInPrompt(next: Prompt) {
  prompt = next;
  return () => {
    prompt = undefined;
  };
}

/** Repeats a call that was refused for want of a recent sign-in, once there has been one. No form need know. */
export const freshSignInLink: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) =>
    observable((observer) => {
      let attempt = next(op).subscribe({
        next: (result) => observer.next(result),
        complete: () => observer.complete(),
        async error(error) {
          const renewed = error.data?.code === "PRECONDITION_REQUIRED" && (await prompt?.());
          if (renewed) attempt = next(op).subscribe(observer);
          else observer.error(error);
        },
      });
      return () => attempt.unsubscribe();
    });
