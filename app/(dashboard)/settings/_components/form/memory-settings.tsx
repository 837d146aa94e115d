import { NumberSetting } from "./number-settings.tsx";
import type { SettingProps } from "./setting-props.ts";
import { SwitchSetting } from "./switch-settings.tsx";

export const Memory = (props: SettingProps<boolean>) => (
  <SwitchSetting
    {...props}
    label="Remember and recall"
    help="When off, nothing new is remembered here and nothing is recalled. What is kept already stays."
  />
);

export const JournalAll = (props: SettingProps<boolean>) => (
  <SwitchSetting
    {...props}
    label="Remember every message"
    help="When off, only messages that call a persona can be recalled later."
  />
);

export const ReviewFacts = (props: SettingProps<boolean>) => (
  <SwitchSetting
    {...props}
    label="Review new facts"
    help="A new fact waits on the Memory page until a moderator approves it."
  />
);

export const JournalRetention = (props: SettingProps<number>) => (
  <NumberSetting
    {...props}
    label="Recall messages for"
    unit="days"
    help="After this, a message leaves the journal. Facts stay. 0 keeps the journal for good."
  />
);

export const RecallCount = (props: SettingProps<number>) => (
  <NumberSetting
    {...props}
    label="Memories in a reply"
    unit="at most"
    help="How many of the best matches are added without being asked for. Pinned facts come on top."
  />
);

export const RecallMinScore = (props: SettingProps<number>) => (
  <NumberSetting
    {...props}
    label="Minimum score"
    unit="%"
    help="How well a memory must match. Try a message on the Memory page to see its scores."
  />
);
