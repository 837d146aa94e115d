import { CODE } from "./link-mentions.ts";

const HANDLE = /^\[ref_\d+\]\s*/;
const HANDLE_SO_FAR = /^\[(r(e(f(_\d*)?)?)?)?$/;
const MAX_REPLY_REMARK = 160;
/** Code is matched so that the line breaks inside it are not. */
const CODE_OR_BREAK = new RegExp(`${CODE}|\\n {0,3}`, "g");

/**
 * Removes the "Name:" that a model may copy from the history to the start of its reply, and if there is one,
 * from its later lines too. Give it the whole text so far, with `streaming` until the stream ends: it then holds
 * back what may yet become a label, so each result begins with the one before.
 */
export function stripSpeakerLabel(text: string, name: string, { streaming = false } = {}): string {
  const reply = text.trimStart().replace(HANDLE, "");
  const labels = [`${name}:`, `${name}：`, `**${name}:**`, `**${name}**:`, `[${name}]:`];
  const replying = `${name} (replying to `;
  const from = (start: number) => stripLaterLabels(reply.slice(start), labels, streaming).trimStart();

  const label = labels.find((label) => startsWith(reply, label));
  if (label) return from(label.length);

  if (startsWith(reply, replying)) {
    const remark = reply.slice(0, replying.length + MAX_REPLY_REMARK);
    const end = remark.indexOf("):", replying.length);
    if (end !== -1) return from(end + 2);
    return streaming && remark === reply ? "" : reply;
  }

  const undecided = [...labels, replying].some((label) => mayBecome(reply, label));
  return streaming && (undecided || HANDLE_SO_FAR.test(reply)) ? "" : reply;
}

function stripLaterLabels(text: string, labels: readonly string[], streaming: boolean): string {
  let [kept, from] = ["", 0];
  for (const { 0: found, index } of text.matchAll(CODE_OR_BREAK)) {
    if (!found.startsWith("\n")) continue;
    const start = index + found.length;
    const rest = text.slice(start);
    const label = labels.find((label) => startsWith(rest, label));
    if (label) {
      kept += text.slice(from, index + 1);
      from = text.length - rest.slice(label.length).replace(/^[ \t]+/, "").length;
    } else if (streaming && labels.some((label) => mayBecome(rest, label))) {
      return kept + text.slice(from, index + 1);
    }
  }
  return kept + text.slice(from);
}

function startsWith(text: string, label: string): boolean {
  return text.slice(0, label.length).toUpperCase() === label.toUpperCase();
}

function mayBecome(text: string, label: string): boolean {
  return text.length <= label.length && label.toUpperCase().startsWith(text.toUpperCase());
}
