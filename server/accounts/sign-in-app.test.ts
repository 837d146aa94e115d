import { expect, test } from "vitest";
import { signInApps } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

test("the client secret is stored encrypted, never returned, and overruled by its variable", async () => {
  const t = await startInProcess();
  const { accounts } = t.api;
  const inUse = () => t.troupe().web.signInApp();
  await accounts.saveSignInApp.mutate({ clientId: "1" });
  expect(await inUse()).toBeNull();
  await accounts.saveSignInApp.mutate({ clientSecret: " hush " });
  await accounts.saveSignInApp.mutate({ clientId: "2" });
  expect(await inUse()).toEqual({ clientId: "2", clientSecret: "hush", apiUrl: t.discord.apiUrl });
  expect(
    JSON.stringify([await accounts.signInApp.query(), await t.db.select().from(signInApps)]),
  ).not.toContain("hush");

  await t.restart(() => Object.assign(t.config.discord, { clientSecret: "from a variable" }));
  expect(await inUse()).toMatchObject({ clientId: "2", clientSecret: "from a variable" });
  await expect(accounts.saveSignInApp.mutate({ clientSecret: "other" })).rejects.toThrow(
    "DISCORD_CLIENT_SECRET",
  );
});
