import { serve } from "../worker.js";
import { startPython } from "./engine.js";

serve(startPython);
