// Runs wasm.rs, built as the file that the first argument names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
assert.equal(instance.exports.fewest_moves(), 8);
assert.equal(instance.exports.seed_gives_its_deal(), 1);
assert.equal(instance.exports.connect_four_score(), 4);
assert.equal(instance.exports.bowling_score(), 50);
