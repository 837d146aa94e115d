import { expect, test } from "vitest";
import { readPng } from "../bytes/png.ts";
import { CARD, json, parseAs, png, TOMORI, unknownFields, zip } from "../test-files.ts";
import { writeCardJson, writeCardPng, writeCharx } from "./write-card.ts";

const exported = (card: Parameters<typeof writeCardJson>[0]) => JSON.parse(writeCardJson(card).toString());

test.each([CARD, TOMORI])("card %# survives each container, with every unknown field", (file) => {
  const card = parseAs("card", file);
  for (const bytes of [writeCardJson(card), writeCardPng(card, png()), writeCharx(card, png())]) {
    const again = parseAs("card", bytes);
    expect(again).toMatchObject({
      name: card.name,
      persona: card.persona,
      book: { entries: card.book?.entries },
    });
    expect(unknownFields(exported(again))).toEqual(unknownFields(file));
  }
});

test("a PNG has the card for old programs and for new ones", () => {
  const { texts, picture } = readPng(Buffer.from(writeCardPng(parseAs("card", CARD), png())));
  const cards = texts.map((text) => [text.keyword, JSON.parse(atob(String(text.read()))).spec]);
  expect(cards).toEqual([
    ["chara", "chara_card_v2"],
    ["ccv3", "chara_card_v3"],
  ]);
  expect(picture).toEqual(png());
});

test("assets travel from a CHARX through a PNG and back", () => {
  const assets = [{ type: "emotion", name: "joy", uri: "embeded://表情/joy.png", ext: "png", x_asset: 1 }];
  const card = parseAs(
    "card",
    zip({ "card.json": json({ data: { ...CARD.data, assets } }), "表情/joy.png": json(1) }),
  );
  const again = parseAs("card", writeCharx(parseAs("card", writeCardPng(card, png())), png()));
  const [, described] = exported(again).data.assets;
  expect(again).toMatchObject({ avatar: png(), assets: [{ bytes: json(1) }] });
  expect(described).toEqual({ ...assets[0], uri: `embeded://${again.assets[0]?.path}` });
});

test("other programs find attributes and samples in the usual fields, and an edit there is not undone", () => {
  const file = exported(parseAs("card", TOMORI));
  expect(file.data.description).toBe("{bot} folds paper.\n\nPatient\nLeft-handed");
  expect(file.data.mes_example).toBe(
    "<START>\n{{user}}: What is that?\n{{char}}: A crane.\n<START>\n{{char}}: Hold still.",
  );

  file.data.description = "Rewritten.";
  expect(parseAs("card", file).persona).toMatchObject({
    prompt: "Rewritten.",
    attributes: [],
    card: { examples: "" },
  });
});
