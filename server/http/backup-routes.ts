import { downloadBackup, downloadFresh } from "../backups/manage-backups.ts";
import type { Route } from "./route.ts";

interface Download {
  name: string;
  length?: number;
  body: AsyncGenerator<Uint8Array>;
}

function attachment({ name, length, body }: Download) {
  const stream = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await body.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: async () => void (await body.return(undefined)),
    },
    { highWaterMark: 0 },
  );
  return new Response(stream, {
    headers: {
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="${name}"`,
      "cache-control": "no-store",
      ...(length && { "content-length": String(length) }),
    },
  });
}

export const BACKUP_ROUTES: Route[] = [
  {
    method: "POST",
    path: "/api/backups",
    handle: async (caller) => attachment(await downloadFresh(caller, caller.signal)),
  },
  {
    method: "GET",
    path: "/api/backups/:name",
    handle: async (caller, _, { name }) => attachment(await downloadBackup(caller, String(name))),
  },
];
