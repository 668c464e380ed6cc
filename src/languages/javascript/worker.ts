import { serve } from "../worker.js";
import { startQuickJs } from "./engine.js";

serve(startQuickJs);
