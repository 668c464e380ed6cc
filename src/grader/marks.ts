/** To two decimals, with a half rounded up even where binary fractions would put it just below. */
export function roundMarks(marks: number): number {
  return Math.round(Number((marks * 100).toPrecision(12))) / 100;
}

export function sumOfMarks(marks: readonly number[]): number {
  return roundMarks(marks.reduce((sum, mark) => sum + mark, 0));
}
