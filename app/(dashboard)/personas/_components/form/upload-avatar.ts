import { z } from "zod";

const storedSchema = z.object({ id: z.uuid() });
const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

/** Stores a picture in a space and returns its id. */
export async function uploadAvatar(spaceId: string, file: File) {
  const response = await fetch(`/api/spaces/${spaceId}/avatars`, { method: "POST", body: file }).catch(
    (cause) => {
      throw new Error("The picture could not be sent. Check that Troupe is running, then try again.", {
        cause,
      });
    },
  );
  // A proxy in front of Troupe may refuse with a page of its own.
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok) return storedSchema.parse(body).id;
  throw new Error(
    refusalSchema.safeParse(body).data?.error.message ??
      `The picture was refused with status ${response.status}. Try a smaller one.`,
  );
}
