"use strict";
const EXAMPLES = [
  ["Clinical note", "disease, symptom, drug, dose",
    "She has liver and kidney failure, and reports pain in her knees and ankles since starting atorvastatin 40 mg."],
  ["Support e-mail", "person, product, order number, date, city",
    "Hi, my Pixel 8 from order 48213-B was due in Leeds on 3 March and has not come.\n\nThanks,\nPriya Nair"],
  ["News", "person, organization, city, country",
    "Angela Merkel met managers of Toyota and the Bank of Japan in Berlin on Monday."],
];
const LONGEST_ARGUMENT = 8000; // a system refuses to start a program with much longer ones
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const key = () => byId("key").value.trim();
const hiddenLabels = new Set();
const colours = new Map();
let info = null;
let threshold = null; // the user's, or else the model's
let result = null; // the last answer, and what it was asked
let pending = null;
let waitsForKey = false;
let keyTimer = null;

class KeyError extends Error {}

async function call(path, body, signal) {
  const sent = key();
  const headers = { "Content-Type": "application/json" };
  if (sent) headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(sent))}`;
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...request, headers, signal }).catch(() => {
    throw new Error("The server does not answer.");
  });
  const isRefused = response.status === 401;
  if (sent === key() && (sent || isRefused)) showKey(isRefused);
  if (isRefused) throw new KeyError();
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error || `The server answered ${response.status}.`);
  return answer;
}

function showKey(isRefused) {
  const refusal = key() ? "The API key is wrong." : "This server needs its API key.";
  byId("key-row").hidden = false;
  byId("key").ariaInvalid = String(isRefused);
  byId("key-note").role = isRefused ? "alert" : null;
  byId("key-note").textContent = isRefused ? refusal : "The key was accepted.";
}

function showError(error) {
  byId("error").hidden = !error || error instanceof KeyError;
  byId("error").textContent = error ? error.message : "";
}

async function loadInfo() {
  info = await call("info");
  byId("model").textContent = info.model;
  byId("labels").placeholder = info.labels.join(", ");
  byId("labels-hint").textContent = info.open
    ? "Anything to find, with commas between. A=words describes a label."
    : "Leave this empty for all of the model's labels, or name some of them.";
  byId("threshold").value = threshold ??= info.threshold;
  refresh();
}

// What the model is asked. It answers with every candidate, so the threshold and the boxes need no new run.
function question() {
  const names = byId("labels").value.split(",").map((name) => name.trim()).filter(Boolean);
  const described = (name) => {
    const [label, ...words] = name.split("=");
    return [label.trim(), words.join("=").trim() || null];
  };
  const parameters = {};
  if (names.some((name) => name.includes("="))) parameters.labels = Object.fromEntries(names.map(described));
  else if (names.length) parameters.labels = names;
  return { inputs: byId("text").value, parameters: { ...parameters, threshold: 0 } };
}

const isOld = () => Boolean(result) && result.question !== JSON.stringify(question());
const passes = (entity) => entity.score >= threshold;
const isShown = (entity) => passes(entity) && !hiddenLabels.has(entity.entity_group);

function curlLine() {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const body = question();
  body.parameters.threshold = threshold;
  if (hiddenLabels.size) body.parameters.ignore_labels = [...hiddenLabels];
  const data = quoted(JSON.stringify(body));
  const authorization = key() ? ' -H "Authorization: Bearer $BARTNER_API_KEY"' : "";
  const curl = `curl ${quoted(new URL(".", location.href).href)} -H 'Content-Type: application/json'${authorization}`;
  return data.length > LONGEST_ARGUMENT ? `printf %s ${data} | ${curl} --data-binary @-` : `${curl} -d ${data}`;
}

function show(asked, answer) {
  byId("result").innerHTML = answer ? answer.html : ""; // the server has escaped the text in it
  result = answer && { question: JSON.stringify(asked), entities: answer.entities, boxes: new Map() };
  const rules = all("#result header label").map((box) => {
    const label = answer.entities[document.querySelector(`#result .bar.${box.className}`).dataset.mark].entity_group;
    result.boxes.set(label, box);
    box.control.checked = !hiddenLabels.has(label);
    box.control.onchange = () => {
      hiddenLabels[box.control.checked ? "delete" : "add"](label);
      refresh();
    };
    if (!colours.has(label)) colours.set(label, `oklch(0.52 0.15 ${255 + colours.size * 137})`);
    return `#result .${box.className} { --colour: ${colours.get(label)}; }`;
  });
  byId("colours").textContent = rules.join("\n");
  byId("result").ariaBusy = "false";
  byId("raw").hidden = byId("copy-json").disabled = byId("copy-curl").disabled = !answer;
  byId("status").textContent = "";
  refresh();
}

// Brings the drawing, the counts, the JSON and the curl line in step with the form.
function refresh() {
  byId("threshold-value").textContent = threshold?.toFixed(2) ?? "";
  if (!result) return;
  const { entities, boxes } = result;
  const shown = entities.filter(isShown);
  for (const bar of all("#result .bar")) bar.classList.toggle("off", !isShown(entities[bar.dataset.mark]));
  for (const [label, box] of boxes) {
    const count = entities.filter((entity) => entity.entity_group === label && passes(entity)).length;
    box.lastChild.textContent = box.lastChild.textContent.replace(/\d+\)$/, `${count})`);
  }
  for (const note of all("#result .key.gap")) note.hidden = !shown.some((entity) => entity.spans.length > 1);
  byId("json").textContent = JSON.stringify(shown, null, 2);
  refreshStatus();
}

function refreshStatus() {
  if (!result || byId("result").ariaBusy === "true") return;
  const count = result.entities.filter(isShown).length;
  const counted = `${count || "No"} ${count === 1 ? "entity" : "entities"}`;
  const isStale = byId("result").classList.toggle("old", isOld());
  byId("status").textContent = isStale ? "This result is old. Find the entities again." : counted;
  byId("curl").textContent = curlLine();
}

async function find() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  showError(null);
  waitsForKey = false;
  byId("status").textContent = "Working…";
  byId("result").ariaBusy = "true";
  try {
    if (!info) await loadInfo();
    if (!info.open && EXAMPLES.some(([, labels]) => labels === byId("labels").value)) byId("labels").value = "";
    const asked = question();
    if (!asked.inputs.trim()) throw new Error("Paste a text, or choose an example.");
    const answer = await call("view", asked, signal);
    if (signal.aborted) return;
    show(asked, answer);
    byId("result").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (signal.aborted) return;
    waitsForKey = error instanceof KeyError;
    show();
    showError(error);
    byId(waitsForKey ? "key-row" : "error").scrollIntoView({ block: "nearest" });
  }
}

async function copy(id) {
  if (id === "json" && isOld()) await find();
  if (!result) return;
  try {
    await navigator.clipboard.writeText(byId(id).textContent);
    byId("status").textContent = "Copied";
  } catch {
    // A page that is served over plain HTTP from another machine has no clipboard.
    byId("raw").open = true;
    getSelection().selectAllChildren(byId(id));
    byId("status").textContent = "Selected below, ready to copy";
  }
}

for (const [name, labels, text] of EXAMPLES) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  button.onclick = () => {
    byId("text").value = text;
    byId("labels").value = labels;
    find();
  };
  byId("examples").append(button);
}
byId("form").onsubmit = (event) => {
  event.preventDefault();
  if (document.activeElement === byId("key") && !byId("text").value.trim()) return;
  find();
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) find();
};
byId("text").oninput = byId("labels").oninput = refreshStatus;
byId("threshold").oninput = () => {
  threshold = Number(byId("threshold").value);
  refresh();
};
byId("key").oninput = () => {
  clearTimeout(keyTimer);
  keyTimer = setTimeout(() => loadInfo().then(() => waitsForKey && find(), showError), 300);
};
byId("copy-json").onclick = () => copy("json");
byId("copy-curl").onclick = () => copy("curl");
loadInfo().catch(showError);
