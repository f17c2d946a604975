// Runs the Khronos validator on every .glb under a folder, and exits 1 if it finds an error, or no file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";

const ERROR = 0;
const SHOWN = 5;

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".glb")).sort();
let errors = 0;
for (const name of files) {
  const bytes = new Uint8Array(readFileSync(join(folder, name)));
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0, writeTimestamp: false });
  errors += issues.numErrors;
  for (const issue of issues.messages.filter((found) => found.severity === ERROR).slice(0, SHOWN)) {
    console.error(`${name}: ${issue.code} at ${issue.pointer ?? issue.offset}: ${issue.message}`);
  }
}
console.log(`${files.length} exports validated, ${errors} errors`);
process.exit(errors > 0 || files.length === 0 ? 1 : 0);
