import { expect, test } from "vitest";
import { ORIGIN, readReply, startInProcess } from "../../e2e/support/in-process.ts";

const call = (visitor, path, input, headers) =>
  visitor.request(`/api/trpc/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify({ json: input }),
  });

test("a write with a cookie must come from our own pages", async () => {
  const t = await startInProcess({ config: { publicUrl: "https://troupe.example" } });
  const member = await t.signedInAs({});
  const from = async (origin) => (await call(member, "accounts.rename", { name: "Ada" }, { origin })).status;
  expect(await from(ORIGIN)).toBe(200);
  expect(await from("https://troupe.example")).toBe(200);
  for (const origin of ["https://elsewhere.example", `${ORIGIN}:81`, "http://troupe.example", "null", ""]) {
    expect(await from(origin)).toBe(403);
  }
});

test("a member chats, but learns nothing of the provider, of prompts or of other servers", async () => {
  const t = await startInProcess({ bot: true });
  const member = await t.signedInAs({ [t.tavernId]: "member" });
  expect(await member.api.spaces.list.query()).toMatchObject([{ name: "Tavern", canAdminister: false }]);
  expect(await member.api.personas.list.query({ spaceId: t.tavernId })).toMatchObject([
    { name: "Wren", summary: "" },
  ]);

  const chat = await member.api.chat.create.mutate({ spaceId: t.tavernId });
  t.model.queue({ status: 400, message: "account 4711 is on fire" });
  const { error, runId } = await readReply(await member.send(chat.id, "Hello")).end;
  expect(error).toBe("The reply failed. An admin can see why on the Runs page.");
  const seen = JSON.stringify(await member.api.runs.inspect.query({ id: runId }));
  for (const secret of ["4711", t.model.url]) expect(seen).not.toContain(secret);
  expect((await t.request(`/api/runs/${runId}/stream`)).status).toBe(404);
});
