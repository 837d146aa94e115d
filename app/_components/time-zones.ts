export const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

export const browserTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
