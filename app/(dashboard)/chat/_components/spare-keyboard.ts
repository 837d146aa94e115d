/** For `onOpenAutoFocus`. On a phone, a search field that took the focus would cover its list with the keyboard. */
export function spareKeyboard(event: Event) {
  if (!matchMedia("(pointer: coarse)").matches || !(event.target instanceof HTMLElement)) return;
  event.preventDefault();
  event.target.focus();
}
