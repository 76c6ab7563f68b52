// Prints Markdown tables, a row at a time.
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function heading(...cells) {
  console.log();
  row(...cells);
  row(':--', ...cells.slice(1).map(() => '--:'));
}
