import { type CSSVariablesResolver, createTheme } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "teal",
  primaryShade: 9,
  defaultRadius: "md",
  respectReducedMotion: true,
  headings: { fontWeight: "650" },
  components: {
    Card: { defaultProps: { withBorder: true, padding: "md" } },
    Badge: { defaultProps: { variant: "light", tt: "none" } },
    Notification: { styles: { description: { color: "var(--mantine-color-dimmed)" } } },
    Modal: { styles: { title: { fontWeight: 650 } } },
    // The placeholder is a child that a menu may not have.
    Menu: { defaultProps: { withInitialFocusPlaceholder: false } },
    CloseButton: { defaultProps: { "aria-label": "Close" } },
  },
});

/** Darker than Mantine's own, to give small text a contrast of 4.5. */
export const readableColours: CSSVariablesResolver = () => ({
  variables: {},
  dark: {},
  light: {
    "--mantine-color-dimmed": "#565e66",
    "--mantine-color-placeholder": "#6b737b",
    "--mantine-color-error": "#b42318",
    "--mantine-color-teal-filled-hover": "#066649",
    "--mantine-color-red-filled-hover": "#9e1c1c",
    "--mantine-color-teal-light-color": "#066649",
    "--mantine-color-orange-light-color": "#8a3b00",
    "--mantine-color-yellow-light-color": "#6b4e00",
    "--mantine-color-red-light-color": "#9e1c1c",
    "--mantine-color-blue-light-color": "#14528c",
  },
});
