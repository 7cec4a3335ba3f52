"use strict";
const EXAMPLES = [
  ["Clinical note", "disease, symptom, drug, dose",
    "She has liver and kidney failure, and reports pain in her knees and ankles since starting atorvastatin 40 mg."],
  ["Support e-mail", "person, product, order number, date, city",
    "Hi, my Pixel 8 from order 48213-B was due in Leeds on 3 March and has not come.\n\nThanks,\nPriya Nair"],
  ["News", "person, organization, city, country",
    "Angela Merkel met managers of Toyota and the Bank of Japan in Berlin on Monday."],
];
const byId = (id) => document.getElementById(id);
let info = null;
let pending = null;

async function call(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  if (byId("key").value) headers.Authorization = `Bearer ${byId("key").value}`;
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...request, headers, signal }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.status === 401) {
    byId("key-row").hidden = false;
    throw new Error(byId("key").value ? "The API key is wrong." : "This server needs its API key.");
  }
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error || `The server answered ${response.status}.`);
  return answer;
}

function showError(error) {
  byId("error").hidden = !error;
  byId("error").textContent = error ? error.message : "";
}

function showThreshold() {
  byId("threshold-value").textContent = Number(byId("threshold").value).toFixed(2);
}

async function loadInfo() {
  info = await call("info");
  byId("model").textContent = info.model;
  byId("labels").placeholder = info.labels.join(", ");
  byId("labels-hint").textContent = info.open
    ? "Anything to find, with commas between. A=words describes a label."
    : "Leave this empty for all of the model's labels, or name some of them.";
  byId("threshold").value = info.threshold;
  showThreshold();
}

function query() {
  const parameters = { threshold: Number(byId("threshold").value) };
  const names = byId("labels").value.split(",").map((name) => name.trim()).filter(Boolean);
  const described = (name) => {
    const [label, ...words] = name.split("=");
    return [label.trim(), words.join("=").trim() || null];
  };
  if (names.some((name) => name.includes("="))) parameters.labels = Object.fromEntries(names.map(described));
  else if (names.length) parameters.labels = names;
  return { inputs: byId("text").value, parameters };
}

function curlLine(body) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const key = byId("key").value ? ' -H "Authorization: Bearer $BARTNER_API_KEY"' : "";
  const address = quoted(new URL(".", location.href).href);
  return `curl ${address} -H 'Content-Type: application/json'${key} -d ${quoted(JSON.stringify(body))}`;
}

function show(body, answer) {
  byId("result").innerHTML = answer ? answer.html : ""; // the server has escaped the text in it
  byId("json").textContent = answer ? JSON.stringify(answer.entities, null, 2) : "";
  byId("curl").textContent = answer ? curlLine(body) : "";
  byId("raw").hidden = byId("copy-json").disabled = byId("copy-curl").disabled = !answer;
  const count = answer?.entities.length;
  byId("status").textContent = answer ? `${count || "No"} ${count === 1 ? "entity" : "entities"}` : "";
  byId("result").setAttribute("aria-busy", "false");
}

async function find() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  showError(null);
  byId("status").textContent = "Working…";
  byId("result").setAttribute("aria-busy", "true");
  try {
    if (!info) await loadInfo();
    const body = query();
    if (!body.inputs.trim()) throw new Error("Paste a text, or choose an example.");
    const answer = await call("view", body, signal);
    if (!signal.aborted) show(body, answer);
  } catch (error) {
    if (signal.aborted) return;
    show();
    showError(error);
  }
}

async function copy(id) {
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
    byId("labels").value = info?.open ? labels : "";
    find();
  };
  byId("examples").append(button);
}
byId("form").onsubmit = (event) => {
  event.preventDefault();
  find();
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) find();
};
byId("threshold").oninput = showThreshold;
byId("threshold").onchange = () => byId("text").value.trim() && find();
byId("key").onchange = () => loadInfo().then(() => showError(null), showError);
byId("copy-json").onclick = () => copy("json");
byId("copy-curl").onclick = () => copy("curl");
loadInfo().catch(showError);
