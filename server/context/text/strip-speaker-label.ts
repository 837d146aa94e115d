const HANDLE = /^\[ref_\d+\]\s*/;
const HANDLE_SO_FAR = /^\[(r(e(f(_\d*)?)?)?)?$/;
const MAX_REPLY_REMARK = 160;

/**
 * Removes the "Name:" that a model may copy from the history to the start of its reply. Give it the whole
 * text so far, with `streaming` until the stream ends: it then holds back what may yet become a label, so
 * each result begins with the one before.
 */
export function stripSpeakerLabel(text: string, name: string, { streaming = false } = {}): string {
  const reply = text.trimStart().replace(HANDLE, "");
  const startsWith = (label: string) => reply.slice(0, label.length).toUpperCase() === label.toUpperCase();
  const labels = [`${name}:`, `${name}：`, `**${name}:**`, `**${name}**:`, `[${name}]:`];
  const replying = `${name} (replying to `;

  const label = labels.find(startsWith);
  if (label) return reply.slice(label.length).trimStart();

  if (startsWith(replying)) {
    const remark = reply.slice(0, replying.length + MAX_REPLY_REMARK);
    const end = remark.indexOf("):", replying.length);
    if (end !== -1) return reply.slice(end + 2).trimStart();
    return streaming && remark === reply ? "" : reply;
  }

  const undecided = [...labels, replying].some((label) =>
    label.toUpperCase().startsWith(reply.toUpperCase()),
  );
  return streaming && (undecided || HANDLE_SO_FAR.test(reply)) ? "" : reply;
}
