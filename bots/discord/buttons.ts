import type { Button } from "../../server/runs/platform.ts";

const COMPONENT = { row: 1, button: 2 };
const STYLES = { primary: 1, plain: 2, danger: 4 };

/** https://discord.com/developers/docs/components/reference#button */
export function buttonRows(buttons: readonly Button[]) {
  const components = buttons.map(({ id, label, tone }) => ({
    type: COMPONENT.button,
    style: STYLES[tone],
    custom_id: id,
    label,
  }));
  return components.length > 0 ? [{ type: COMPONENT.row, components }] : [];
}
