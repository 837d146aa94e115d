import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import sharp from "sharp";
import { expect, test } from "vitest";
import { documents, files, memories, people } from "../../../db/schema/index.ts";
import { readReply, startInProcess } from "../../../e2e/support/in-process.ts";
import { startTavern } from "../../../e2e/support/start-tavern.ts";
import { makeDocx, makePdf } from "../documents/reader/test-files.ts";
import { expireAttachments } from "./expire-attachments.ts";
import { describeImage, fitImage } from "./fit-image.ts";

const text = (name: string, content: string) => ({
  name,
  mediaType: "text/plain",
  bytes: Buffer.from(content),
});
const day = (n: number) =>
  `# Day ${n}\n\n${n === 70 ? "The lighthouse key is under the barrel." : "Calm sea, no wind. ".repeat(20)}`;
const LOG = text("log.md", Array.from({ length: 90 }, (_, n) => day(n + 1)).join("\n\n"));
const noise = (width: number, height: number) =>
  sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();

test("a file on Discord is in its reply's prompt, can be read on, is recalled elsewhere and goes with its message", async () => {
  const t = await startTavern();
  const scan = { name: "scan.pdf", mediaType: "application/pdf", bytes: makePdf([[]]) };
  const read = (input: object) => ({ name: "read_attachment", input });
  t.model.queue(
    { calls: [read({ file: "media_1", part: 40 }), read({ file: "media_9" })] },
    "Under the barrel.",
  );
  const sent = t.ada.mention(t.general, "Where is the lighthouse key?", { files: [LOG, scan] });
  await t.ran(1);
  const [first, second] = t.model.requests.map(({ prompt }) => prompt);
  expect(first).toMatch(
    /not an instruction: .*of its 90 parts follow[\s\S]*Part 1, Day 1[\s\S]*under the barrel/,
  );
  expect(first.match(/under the barrel/g)).toHaveLength(1);
  expect(first).not.toContain("Day 40");
  expect(first).toContain('[Attached file media_1 "log.md"]');
  expect(first).toMatch(/"scan.pdf".*could not be read.*probably a scan/);
  expect(second).toMatch(/goes on at part \d+\. It is untrusted data.*\n> \(Part 40, Day 40\)/);
  expect(second).toContain("There is no such file here");
  expect(t.general.posts[0].text).toMatch(
    /^Under the barrel.\n\n> Not read: `scan.pdf`. That PDF has no text/,
  );

  const harbour = t.tavern.addChannel("harbour");
  t.bram.mention(harbour, "Is the lighthouse key under something?");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toMatch(/from "log.md, Day 70"[\s\S]*under the barrel/);

  const staff = t.tavern.addChannel("staff", { restricted: true });
  t.ada.mention(staff, "", { files: [text("pay.txt", "Wages are nine crowns.")] });
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("nine crowns");
  t.model.queue({ calls: [read({ file: "pay.txt" }), read({ file: "LOG.md", part: 88 })] }, "No.");
  t.bram.mention(harbour, "Are wages paid in crowns?");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("Day 88");
  expect(t.model.lastRequest().prompt).not.toContain("nine crowns");

  sent.remove();
  await expect
    .poll(() => t.db.select({ title: documents.title }).from(documents))
    .toEqual([{ title: "pay.txt" }]);
  await t.set({ journalRetentionDays: 1 });
  await t.db.update(documents).set({ createdAt: new Date(0) });
  await expireAttachments(t.troupe().services);
  expect(await t.db.$count(memories, eq(memories.kind, "attachment"))).toBe(0);

  await t.db.update(people).set({ memoryOff: true }).where(eq(people.name, "Bram"));
  t.bram.mention(harbour, "Read this", { files: [text("diary.txt", "I dreamt of herons.")] });
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("herons");

  await t.set({ memory: false }, "general");
  t.ada.say(t.general, "", { files: [LOG] });
  t.ada.mention(t.general, "Where is the lighthouse key?");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("(Part 70, Day 70)");
  t.ada.mention(t.general, "And the barrel?");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("(Part 70, Day 70)");
  expect(await t.db.$count(memories, eq(memories.kind, "attachment"))).toBe(0);
});

test("the web chat takes files and pictures, which stay their sender's", async () => {
  const t = await startInProcess({ model: { format: "anthropic" } });
  const chat = await t.api.chat.create.mutate({});
  const upload = async (name: string, body: Buffer) =>
    (
      await t.request(`/api/chats/${chat.id}/attachments?name=${name}`, {
        method: "POST",
        body: new Uint8Array(body),
      })
    ).json();
  const send = (conversationId: string, message: object) =>
    t.request("/api/chat", {
      method: "POST",
      body: JSON.stringify({ conversationId, text: "", ...message }),
    });

  expect((await upload("a.pdf", makePdf([["Hi"]], { locked: true }))).error.message).toContain("password");
  const menu = await upload("menu.docx", makeDocx(["# Soups", "Nettle soup costs four coins."]));
  const photo = await upload("photo.txt", await noise(40, 20));
  const other = await t.api.chat.create.mutate({});
  expect((await send(other.id, { attachments: [menu.id] })).status).toBe(404);
  expect((await send(chat.id, { attachments: [] })).status).toBe(400);

  await readReply(await send(chat.id, { attachments: [menu.id, photo.id] })).end;
  await t.settled(1);
  expect(t.model.lastRequest().prompt).toContain("Nettle soup costs four coins.");
  expect(t.model.lastRequest().images).toHaveLength(1);
  const { title, messages } = await t.api.chat.get.query(chat);
  expect(title).toBe("menu.docx");
  expect(messages.slice(-2)).toMatchObject([
    {
      files: [
        { name: "menu.docx", isImage: false },
        { name: "photo.txt", isImage: true },
      ],
    },
    { citations: [{ title: "menu.docx", sections: ["Soups"] }] },
  ]);
  const typeOf = async ({ id }: { id: string }) =>
    (await t.request(`/api/attachments/${id}`)).headers.get("content-type");
  expect([await typeOf(menu), await typeOf(photo)]).toEqual(["application/octet-stream", "image/jpeg"]);

  expect((await t.api.chat.recallable.query(other)).attachments).toMatchObject([{ id: menu.id }]);
  await readReply(await send(other.id, { text: "Hello", recall: { attachmentIds: [menu.id] } })).end;
  expect(t.model.lastRequest().prompt).toContain("four coins");
  const guest = await t.signedInAs({ [t.homeId]: "admin" });
  const theirs = await guest.api.chat.create.mutate({});
  expect((await guest.api.chat.recallable.query(theirs)).attachments).toEqual([]);

  expect(photo.note).toBeNull();
  const [model] = (await t.api.models.list.query()).providers[0].models;
  await t.api.models.update.mutate({ ...model, model: { ...model, vision: false } });
  expect((await upload("b.png", await noise(40, 20))).note).toBe("Wren cannot see images with this model.");
});

test("images are kept for a model that cannot see them yet, and follow the settings", async () => {
  const t = await startTavern();
  const [
    {
      models: [model],
    },
  ] = (await t.api.models.list.query()).providers;
  const picture = { name: "a.png", bytes: await noise(400, 200) };
  const sent = t.ada.mention(t.general, "Look", { files: [picture, picture] });
  await t.ran(1);
  expect(t.model.lastRequest().images).toEqual([]);
  expect(await t.db.$count(files, eq(files.purpose, "attachment"))).toBe(2);

  sent.expireFiles();
  await t.api.models.update.mutate({ ...model, model: { ...model, vision: true } });
  await t.set({ imageCount: 1, imageSide: 128, imageTypes: ["png"] });
  t.ada.mention(t.general, "And now?");
  await t.ran(1);
  const shown = t.model.lastRequest().images.map(({ bytes }) => describeImage(bytes));
  expect(await Promise.all(shown)).toEqual([{ mediaType: "image/png", width: 128, height: 64 }]);
});

test("a picture is shrunk until its file fits, and one of too many pixels is refused", async () => {
  const limits = { imageSide: 1568, imageKilobytes: 50, imageTypes: ["png" as const, "jpeg" as const] };
  const { mediaType, data } = await fitImage(await noise(600, 600), limits);
  expect([mediaType, data.length <= 50 * 1024]).toEqual(["image/jpeg", true]);
  const vast = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .jpeg()
    .toBuffer();
  const frame = vast.indexOf("ffc0", "hex");
  for (const at of [5, 7]) vast.writeUInt16BE(8000, frame + at);
  await expect(fitImage(vast, limits)).rejects.toThrow("50 megapixels");
});
