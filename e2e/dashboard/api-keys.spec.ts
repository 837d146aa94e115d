import OpenAI from "openai";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("a key is made, used by OpenAI's client and revoked", async ({ owner: page, troupe, api, model }) => {
  const dialog = page.getByRole("dialog");
  await page.goto("/api-keys");
  await page.getByRole("button", { name: "New key" }).click();
  await dialog.getByLabel("Name").fill("My app");
  await dialog.getByRole("button", { name: "Create key" }).click();
  const apiKey = await dialog.getByText(/^troupe_\w+$/).innerText();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Done" }).click();

  const openai = new OpenAI({ baseURL: `${troupe.url}/v1`, apiKey, maxRetries: 0 });
  const [{ id }] = (await openai.models.list()).data;
  // Longer than what Next's other routes may be sent.
  const request = { model: id, messages: [{ role: "user" as const, content: "Hello! ".repeat(3000) }] };
  model.queue("Good evening.");
  expect((await openai.chat.completions.create(request)).choices[0].message.content).toBe("Good evening.");

  // It is Next that has to tell Troupe of a client that has gone.
  const [streamed, whole] = [model.hold(), model.hold()];
  const stream = openai.chat.completions.stream(request);
  streamed.send("Once");
  await stream.emitted("content");
  const leave = new AbortController();
  const waiting = openai.chat.completions.create(request, { signal: leave.signal });
  await whole.requested;
  stream.abort();
  leave.abort();
  await Promise.all(
    [stream.done(), waiting].map((one) => expect(one).rejects.toThrow(OpenAI.APIUserAbortError)),
  );
  await expect.poll(async () => (await api.runs.list.query({ state: "cancelled" })).items).toHaveLength(2);

  expect((await page.request.get("/v1/models")).status()).toBe(401);
  const headers = { "access-control-request-headers": "authorization" };
  const preflight = await fetch(`${troupe.url}/v1/chat/completions`, { method: "OPTIONS", headers });
  expect(preflight.headers.get("access-control-allow-headers")).toBe("authorization");

  await page.getByRole("button", { name: "Revoke My app" }).click();
  await dialog.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("No keys yet")).toBeVisible();
  await expect(openai.models.list()).rejects.toThrow(OpenAI.AuthenticationError);
});
