export const rounded = (value) => Number(value.toPrecision(3));

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** The smallest of the values that this share of them do not exceed. */
export const percentile = (values, share) =>
  values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1];

export const median = (values) => percentile(values, 0.5);

/** As Markdown, ready for the docs. */
export function printTable(rows, columns = Object.keys(rows[0])) {
  const text = (value = '') => (typeof value === 'number' ? rounded(value) : value);
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => text(row[column])))];
  for (const cells of lines) console.log(`| ${cells.join(' | ')} |`);
}

export function printSection(title, rows) {
  console.log(`\n### ${title}\n`);
  printTable(rows);
}
