/** Control characters, and those that reverse the text around them, as visible escapes. */
export function showControls(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 256 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16)}`;
  });
}

/** Text that stays text in Markdown, table cells included. */
export function escapeMarkdown(text: string): string {
  return showControls(text).replace(/[\\`*_[\]<>|#&~!@]/g, "\\$&");
}
