/** Finds any of the words, whole and in any letter case. They are a pattern, which may run over several lines. */
export function wholeWords(words: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}])(${words.replace(/\n */g, "")})(?!\\p{L})`, "imu");
}
