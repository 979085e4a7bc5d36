import { useLocation } from "wouter";

/** The name at the end of the screen's address. The router's own copy is half decoded, which spoils one with a %. */
export function usePathName(): string {
  useLocation();
  const written = location.pathname.replace(/\/$/, "").split("/").at(-1) ?? "";
  // This decodes without throwing on an address that was cut short.
  return new URLSearchParams(`name=${written.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "";
}
