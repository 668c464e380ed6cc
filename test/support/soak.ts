/** The options of a test that takes seconds. `npm run test:soak` runs these, and `npm test` the rest. */
export const SOAK = { tags: ["soak"] };
