import { Switch } from "@mantine/core";
import { type HotkeyItem, useHotkeys, useLocalStorage } from "@mantine/hooks";
import type { ReactNode } from "react";

const CHOICE = { key: "geoglean-letter-keys", defaultValue: true, getInitialValueInEffect: false };

/** Shortcuts of one letter or digit. Dictation presses them by accident, so WCAG 2.1.4 asks for a way to switch them off. */
export function useLetterKeys(keys: HotkeyItem[]): void {
  const [isOn] = useLocalStorage(CHOICE);
  useHotkeys(isOn ? keys : []);
}

export function LetterKeysSwitch(): ReactNode {
  const [isOn, setOn] = useLocalStorage(CHOICE);
  return (
    <Switch
      size="xs"
      label="Single-key shortcuts: J is next, K is previous"
      checked={isOn}
      onChange={({ target }) => setOn(target.checked)}
    />
  );
}
