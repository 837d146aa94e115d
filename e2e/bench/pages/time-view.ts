import { TRPCClientError } from "@trpc/client";
import type { Visitor } from "./set-scene.ts";
import type { View } from "./views.ts";

const isRefusal = (error: unknown) =>
  error instanceof TRPCClientError && ["FORBIDDEN", "NOT_FOUND"].includes(error.data?.code);

/** How long each try took until the last of its answers, or nothing if all of the view is closed to the visitor. */
export async function timeView({ role, client }: Visitor, view: View, tries: number) {
  const times: number[] = [];
  while (times.length < tries) {
    const start = performance.now();
    const answered = await Promise.all(
      Object.entries(view).map(([path, input]) =>
        client.query(path, input).then(
          () => true,
          (error) => {
            if (role !== "owner" && isRefusal(error)) return false;
            throw new Error(`${path} failed for the ${role}: ${error.message}`);
          },
        ),
      ),
    );
    if (!answered.includes(true)) break;
    times.push(performance.now() - start);
  }
  return times;
}
