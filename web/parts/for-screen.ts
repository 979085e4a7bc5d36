/** A command in backticks or quotes, or a flag. */
const COMMAND = String.raw`(?:\x60[a-z][^\x60]*\x60|"geoglean [^"]*"|(?<![^\s(])--[a-z][a-z-]+)`;
const QUOTED = /"(?!geoglean )[^"]*"/g;

/** Ways in which a message adds a command to words that are true without it. */
const ASIDES = [
  // not UTF-8 (name its encoding with --encoding)
  String.raw` \([^()]*${COMMAND}[^()]*\)`,
  // Save it as "CSV UTF-8", or add --encoding windows-1252.
  `, (?:or|as in|and) [^,]*${COMMAND}.*?(?=\\.?\\s*$)`,
  // Add the town's files with `geoglean reference add`.
  `,? with ${COMMAND}(?: and ${COMMAND})?(?=[.,]| and |$)`,
].map((pattern) => new RegExp(pattern, "g"));

/**
 * One of the server's messages without its advice to use a command, which people at a screen cannot follow. The server
 * words each message once, for both. What it quotes from a user or a page is left whole.
 */
export function forScreen(message: string): string {
  const quotes: string[] = [];
  const bare = message.replace(QUOTED, (quote) => `\uE000${quotes.push(quote) - 1}\uE001`);
  const kept = bare
    .split(/(?<=[.?]\s)/)
    .map((sentence) => ASIDES.reduce((rest, aside) => rest.replace(aside, ""), sentence))
    .filter((sentence) => !new RegExp(COMMAND).test(sentence));
  return (kept.join("").trim() || bare).replace(/\uE000(\d+)\uE001/g, (mark, index) => quotes[index] ?? mark);
}
