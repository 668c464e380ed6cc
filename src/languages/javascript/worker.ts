import { serve } from "../worker.js";
import { type Bundle, link } from "./link.js";
import { runBundle, warmUp } from "./run-bundle.js";

serve<Bundle>(() => {
  warmUp();
  return { link, run: runBundle };
});
