import { serve } from "../worker.js";
import { startQuickJs } from "./run-bundle.js";

serve(startQuickJs);
