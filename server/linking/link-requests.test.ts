import { expect, test } from "vitest";
import { linkRequests } from "../../db/schema/index.ts";
import { scanDatabase } from "../../e2e/support/scan-database.ts";
import { save } from "../../e2e/support/start-facts.ts";
import { startLinking } from "../../e2e/support/start-linking.ts";

const QUESTION = "Where is my spare key hidden?";

test("a fact told on Telegram is recalled in the linked person's web chat and Discord DM, and nowhere else", async () => {
  const t = await startLinking();
  const { innId, inn, general } = t;
  const [ada, bo] = ["Ada", "Bo"].map((name) => t.onTelegram(inn.join(t.telegram.addPerson(name))));
  const adaOnWeb = t.onWeb(await t.signedInAs({ [innId]: "member", [t.homeId]: "member" }));
  const adaOnDiscord = t.onDiscord(t.ada);
  await t.turn(() => ada.person.mention(inn, "Hello"));
  await t.turn(() => t.ada.mention(general, "Hello"));
  await t.turn(
    () => ada.person.write("My spare key is hidden under the qqgnome"),
    save("Ada's spare key is hidden under the qqgnome"),
  );
  expect(await adaOnWeb.ask(QUESTION, innId)).not.toContain("qqgnome");

  expect(await t.link(adaOnWeb, ada)).toContain("So do your web chats in Inn");
  expect(await adaOnWeb.ask(QUESTION, innId)).toContain("qqgnome");
  await t.link(adaOnDiscord, ada);
  // Speaking in another server does not move her private chats away from what they remember.
  expect((await t.turn(() => t.ada.mention(general, QUESTION))).prompt).not.toContain("qqgnome");
  expect(await adaOnDiscord.ask(QUESTION)).toContain("qqgnome");

  const elsewhere = [
    (await t.turn(() => ada.person.mention(inn, QUESTION))).prompt,
    (await t.turn(() => bo.person.mention(inn, "Where is Ada's spare key hidden?"))).prompt,
    await bo.ask("Where is Ada's spare key hidden?"),
    await adaOnWeb.ask(QUESTION, t.homeId),
    await t.onWeb(await t.signedInAs({ [innId]: "admin" })).ask(QUESTION, innId),
  ];
  for (const prompt of elsewhere) expect(prompt).toContain("spare key");
  for (const prompt of elsewhere) expect(prompt).not.toContain("qqgnome");

  expect(await ada.send("/server")).toMatch(/use Inn:.*Home.*Inn \(Telegram\).*Tavern \(Discord\)/s);
  expect(await bo.send("/server Tavern")).toContain("None of your servers");
  expect(await ada.send("/server tav")).toContain("use Tavern");
  await ada.ask("My bicycle is painted qqmauve");
  expect(await adaOnDiscord.ask("How is my bicycle painted?")).toContain("qqmauve");
});

test("a code is hashed, works once and for a while, is burnt if overheard, and links nothing until both agree", async () => {
  const t = await startLinking();
  const web = t.onWeb(await t.signedInAs({ [t.homeId]: "member" }));
  const [ada, eve] = ["Ada", "Eve"].map((name) => t.onTelegram(t.telegram.addPerson(name)));
  const linked = async () => (await web.api.accounts.links.query()).accounts.map(({ on }) => on);
  await eve.send("/link cancel");

  const overheard = await web.getCode();
  expect(
    await scanDatabase(t.db, [overheard.toLowerCase(), overheard.toLowerCase().replace("-", "")]),
  ).toEqual([]);
  expect(await eve.send(`/link here: ${overheard}`, t.inn)).toContain("no longer works");
  expect(await eve.enter(overheard)).toContain("wrong, used or expired");
  const expired = await web.getCode();
  await t.db.update(linkRequests).set({ expiresAt: new Date() });
  expect(await eve.enter(expired)).toContain("wrong, used or expired");

  const { code, places } = await web.api.accounts.createLinkCode.mutate();
  await expect(web.enter(code)).rejects.toThrow("comes from this account");
  await expect(t.onWeb(await t.signedInAs({})).enter(code)).rejects.toThrow("two dashboard accounts");
  const start = new URL(places.find(({ url }) => url).url).searchParams.get("start");
  expect(await ada.send(`/start ${start}`)).toMatch(
    new RegExp(
      `Link Ada \\(Telegram account ${ada.person.id}\\) with Guest \\(dashboard account .*trick`,
      "s",
    ),
  );
  expect(await eve.enter(code.toLowerCase())).toContain("wrong, used or expired");
  await expect(web.confirm()).rejects.toThrow("waits for your other account");
  expect(await ada.send("/start link_confirm")).toContain("nothing was done");
  expect(await ada.send("/link confirm")).toContain("One step is left");
  expect(await ada.send("/link confirm")).toContain("One step is left");
  expect(await linked()).toEqual(["web"]);
  const { request } = await web.api.accounts.links.query();
  await expect(t.api.accounts.confirmLink.mutate(request)).rejects.toThrow("A key cannot");
  await expect(t.api.accounts.createLinkCode.mutate()).rejects.toThrow("A key cannot");
  await expect(t.api.accounts.enterLinkCode.mutate({ code })).rejects.toThrow("A key cannot");
  await web.confirm();
  expect(await linked()).toEqual(["web", "telegram"]);
  expect((await t.api.staff.audit.query({})).items[0].summary).toBe(
    "linked their dashboard and Telegram accounts",
  );

  expect(await eve.enter(await web.getCode())).toContain("two Telegram accounts");
  expect(await eve.enter("hello")).toContain("not a link code");
  await eve.enter("AAAAA-AAAAA");
  expect(await eve.enter("AAAAA-AAAAA")).toContain("Try again later");

  // Whoever was talked out of their code is told who took it before their yes counts.
  const bram = t.onDiscord(t.bram);
  await web.enter(await bram.getCode());
  await web.confirm();
  expect(await bram.run("link", { code: "confirm" })).toContain("with Guest (dashboard account");
  await bram.run("link", { code: "cancel" });
  expect(await bram.run("link", { code: "confirm" })).toContain("No link waits");
  expect(await linked()).toEqual(["web", "telegram"]);
  await web.getCode();
  await expect(web.getCode()).rejects.toThrow("Try again later");
});
