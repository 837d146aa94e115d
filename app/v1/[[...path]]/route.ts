import { webRuntime } from "@/server/web-runtime.ts";

export const dynamic = "force-dynamic";

/** Only a key counts here, so no session is read. */
const handle = (request: Request) => webRuntime().handle(request, null);

export { handle as DELETE, handle as GET, handle as OPTIONS, handle as PATCH, handle as POST, handle as PUT };
