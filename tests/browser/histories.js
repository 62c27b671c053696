// Random lives of two or three devices, lived through the book's own storage code.
// test_merging.py bundles this and runs it under Node. It prints how often each law was tried.
import assert from "node:assert/strict";
import { toDate, today } from "../../booktools/web/src/review/calendar";
import { isDue, review, schedule } from "../../booktools/web/src/review/schedule";
import { currentCode, deleting, versions, writing } from "../../booktools/web/src/storage/drafts";
import { empty, serialize } from "../../booktools/web/src/storage/format";
import { merge } from "../../booktools/web/src/storage/merge";
import { parse } from "../../booktools/web/src/storage/parse";

const LIVES = 300;
const EVENTS = 50;
const HOUR = 3_600_000;
const GAPS = [1, 3, 7, 14, 30, 60, 120, 240, 480, 960, 1920];
const ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/Los_Angeles"];
const CLOCK_ERRORS = [0, 0, 0, 0, 1, -30, 72, 24 * 400, -24 * 400].map((hours) => hours * HOUR);
const WAITS = [0, 0, 1, 11, 24, 24, 72, 170, 750].map((hours) => hours * HOUR);
const CARD = "card";
const BLOCK = "block";

const tried = {};
let state, time, written, unwanted, undone;

function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

const pick = (choices) => choices[Math.floor(random() * choices.length)];
const reread = (data) => parse(serialize(data)).data;
const card = (data) => schedule(data.cards[CARD]);
const codes = (data) => versions(data.edits).map(({ code }) => code);
const same = (one, other) => serialize(one) === serialize(other);

function law(name, holds) {
  tried[name] = (tried[name] ?? 0) + 1;
  assert(holds, name);
}

function change(device, changes) {
  device.data = reread(merge(device.data, changes));
}

function grade(device, remembered) {
  const before = card(device.data);
  const added = review(device.data.cards[CARD], remembered);
  if (added) change(device, { cards: { [CARD]: Object.fromEntries([added]) } });
  const { step, due } = card(device.data);
  if (!remembered) law("forgetting means tomorrow", step === 0 && due === today() + 1);
  else if (!before) law("a new card comes tomorrow", step === 0 && due === today() + 1);
  else if (!isDue(before)) law("early changes nothing", step === before.step && due === before.due);
  else law("a due card takes a step", step === before.step + 1 && due === today() + GAPS[step]);
  return added;
}

function slip(device, devices) {
  const before = card(device.data);
  const [id, slipped] = grade(device, false);
  pick(devices).files.push(device.data);
  change(device, { cards: { [CARD]: { [id]: { ...slipped, undone: true } } } });
  undone.push(id);
  law("undo restores", JSON.stringify(card(device.data)) === JSON.stringify(before));
}

function write(device) {
  const code = `code ${written++}`;
  unwanted.add(currentCode(device.data.edits, BLOCK));
  if (random() < 0.5) device.begun = new Set();
  change(device, { edits: writing(device.data.edits, BLOCK, code, "", device.begun) });
  law("what is typed is shown", currentCode(device.data.edits, BLOCK) === code);
}

function remove(device) {
  const [before, code] = [codes(device.data), pick(codes(device.data))];
  if (!code) return;
  change(device, { edits: deleting(device.data.edits, BLOCK, code) });
  unwanted.add(code);
  device.deleted.push(code);
  law("one version is deleted", `${codes(device.data)}` === `${before.filter((it) => it !== code)}`);
}

function receiveVersion1(device) {
  const [at, step] = [Date.now() - pick(WAITS), pick([0, 1, 4])];
  const code = pick([null, `old ${written++}`, `old ${written++}`]);
  const file = {
    ...{ format: "mlbook", version: 1, exercises: { task: { at } }, quizzes: {} },
    cards: { [CARD]: { at, step, due: toDate(today() + GAPS[step] - pick([0, 2, 40])) } },
    edits: { [pick([BLOCK, BLOCK, `${BLOCK}@${at}`])]: { at, code, title: "" } },
  };
  device.files.push(parse(JSON.stringify(file)).data);
}

/** Which forgettings and undos a device knows of. */
function setbacks(data) {
  return Object.entries(data.cards[CARD] ?? {})
    .filter(([, { grade }]) => grade === "forgot")
    .map(([id, { undone }]) => id + undone)
    .join();
}

function importFile(device, devices) {
  const copies = devices.flatMap(({ data, files }) => [data, data, ...files]);
  const [a, b, c] = [device.data, pick(copies), pick(copies)];
  const merged = merge(a, b);
  law("commutative", same(merged, merge(b, a)));
  law("associative", same(merge(merged, c), merge(a, merge(b, c))));
  law("idempotent", same(merge(merged, b), merged) && same(merge(a, a), a));
  for (const side of [a, b]) {
    if (!card(side) || setbacks(side) !== setbacks(merged)) continue;
    const [before, after] = [card(side), card(merged)];
    law("only forgetting shortens", after.due >= before.due && after.step >= before.step);
  }
  for (const code of [...codes(a), ...codes(b)]) {
    if (unwanted.has(code) || code.startsWith("old")) continue;
    law("no code is lost", codes(merged).includes(code));
  }
  for (const code of device.deleted) law("deleted stays deleted", !codes(merged).includes(code));
  for (const id of undone.filter((one) => a.cards[CARD]?.[one]?.undone)) {
    law("undone stays undone", merged.cards[CARD][id].undone);
  }
  change(device, b);
}

const remember = (device) => grade(device, true);
const forget = (device) => grade(device, false);
const exportFile = (device) => device.files.push(device.data);
const USUAL = [remember, remember, remember, remember, importFile, importFile, importFile];
const OTHERS = [exportFile, write, write, remove, receiveVersion1];

function live(seed) {
  [state, time, written, unwanted, undone] = [seed * 7919, Date.UTC(2027, 2), 0, new Set(), []];
  const acts = [...USUAL, ...OTHERS, ...(seed % 3 ? [forget, slip] : [])];
  const devices = Array.from({ length: 2 + (seed % 2) }, () => ({
    ...{ data: empty(), files: [], deleted: [], begun: new Set() },
    ...{ zone: pick(ZONES), error: pick(CLOCK_ERRORS) },
  }));
  for (let event = 0; event < EVENTS; event++) {
    const device = pick(devices);
    time += pick(WAITS);
    if (random() < 0.05) device.error = pick(CLOCK_ERRORS);
    process.env.TZ = device.zone;
    Date.now = () => time + device.error;
    pick(acts)(device, devices);
  }
}

Math.random = random;
for (let seed = 0; seed < LIVES; seed++) {
  try {
    live(seed);
  } catch (error) {
    console.error(`Seed ${seed}: ${error.stack}`);
    process.exit(1);
  }
}
console.log(JSON.stringify(tried));
