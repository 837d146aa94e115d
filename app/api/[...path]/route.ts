import { currentSession } from "@/app/_api/auth.ts";
import { webRuntime } from "@/server/web-runtime.ts";

export const dynamic = "force-dynamic";

/** The routes themselves, and who may call them, are listed in `server/http/routes.ts`. */
async function handle(request: Request) {
  const session = request.headers.has("cookie") ? await currentSession() : null;
  return webRuntime().handle(request, session);
}

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
