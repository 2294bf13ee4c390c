import manifest from "../package.json" with { type: "json" };
import { server } from "./define.ts";

export default server({ version: manifest.version, instructions: manifest.description });
