import { encode } from "gpt-tokenizer/encoding/o200k_base";
import type { Word } from "./split-words.ts";

const set = (...lists: string[]) => new Set(lists.join(" ").split(" "));

/** Greetings, reactions, and the words that frame a question. They say nothing of its subject. */
const SMALL_TALK = set(
  "hi hii hey heya hiya hello howdy yo sup greetings welcome bye goodbye goodnight cya gm gn brb morning afternoon evening",
  "thanks thank thx ty please pls plz sorry ok okay yes yeah yep yup nope nah sure right well oh ah um uh hmm huh wow oops",
  "lol lmao haha hahaha hehe omg btw anyway actually really quite maybe also still ever even already yet though",
  "hilarious funny wonderful lovely excellent perfect fantastic brilliant interesting weird crazy true exactly indeed",
  "totally definitely absolutely probably agree agreed congrats congratulations cheers appreciate worries whatever alright",
  "mean means meant understand guess suppose seems wait repeat explain describe continue never always back",
  "good great nice cool awesome amazing fine glad hope sounds today tonight everyone everybody guys folks anyone someone idea helpful meet lately recently",
  "remember recall remind forgot forget tell told say said mention mentioned know think ask asked question quick wondering",
  "could would might must shall may ca wo u ur im whats dont let get got go going gonna see talk later soon",
  "thing things something anything nothing everything stuff kind sort lot much many one",
  "привет здравствуй здравствуйте пока спасибо пожалуйста дела доброе добрый утро вечер ладно ок помнишь напомни скажи",
  "расскажи знаешь это какой какая какое какие каком какую сколько почему мой моя мое мои мою моего моей моем твой наш",
  "私 僕 俺 何 誰 今日 元気 教え 覚え 知 言 様 君",
  "我 你 您 他 她 它 的 了 吗 呢 吧 啊 呀 是 在 有 和 也 都 很 好 这 那 哪 谁 么 个 请 嗨 我的 你的 他的 她的 我们 你们 我是 我在",
  "你好 您好 你好吗 什么 怎么 怎么样 哪里 哪儿 哪个 多少 为什么 时候 谢谢 再见 记得 知道 告诉 今天 最近 一个 还 早上 晚安 请问",
  "나 내 저 제 너 네 우리 그 뭐 뭐지 뭐였지 무엇 무슨 어디 언제 누구 왜 어떻게 어떤 안녕 안녕하세요 고마워 감사합니다",
  "잘 지내 지냈어 지내세요 기억해 기억나 알아 알려줘 오늘 좀 혹시",
);

/** A question often has one of these where its answer has another, or none. */
const VAGUE = set(
  "name named names called call like likes love favorite favourite type time day night long new want need make use put keep take give find help year way best made joke happen happened",
  "зовут имя называется любимый любимая любимое 名前 好き 叫 名字 喜欢 最 이름 좋아하",
);

const COMMONEST = Math.log(300);
const RARE = Math.log(30_000);

/**
 * How much a word says, from 0 to 1, whatever the store holds. A tokenizer numbers its words roughly by
 * how common they are, in many languages, so it serves as a frequency list.
 */
export function wordWeight({ text, stemmed }: Word): number {
  // Short runs of hiragana are particles and endings.
  if (SMALL_TALK.has(text) || /^[\p{sc=Hiragana}ー]+$/u.test(text)) return 0;
  if (VAGUE.has(text)) return 0.25;
  if (!stemmed) return 0.9;
  if (/^(?:.|\d\d)$/.test(text)) return 0.25;
  const [token = 0, ...rest] = encode(` ${text.slice(0, 32)}`);
  if (rest.length > 0) return 1;
  return Math.min(1, Math.max(0.25, (Math.log(token) - COMMONEST) / (RARE - COMMONEST)));
}
