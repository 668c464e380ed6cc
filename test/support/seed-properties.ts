import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 2015) });
