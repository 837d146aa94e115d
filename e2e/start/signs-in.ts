import { request } from "@playwright/test";

/** Whether the password gets a session, the way the sign-in page asks for one. */
export async function signsIn(
  { url }: { url: string },
  username: string,
  password: string,
): Promise<boolean> {
  await using visitor = await request.newContext({ baseURL: url, extraHTTPHeaders: { origin: url } });
  const { csrfToken } = await (await visitor.get("/api/auth/csrf")).json();
  await visitor.post("/api/auth/callback/credentials", {
    form: { csrfToken, username, password },
    maxRedirects: 0,
  });
  return (await (await visitor.get("/api/auth/session")).json()) !== null;
}
