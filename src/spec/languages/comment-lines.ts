/** Any text as lines that are safe in a comment. */
export function commentLines(text: string): string[] {
  return (
    text
      .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
      .trim()
      .match(/\S(.{0,84}\S)?(?= |$)|\S+/g) ?? []
  );
}
