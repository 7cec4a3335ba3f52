// The form, and what keeps the result in step with it.
const EXAMPLES = [
  {
    name: "Clinical note",
    text: "She has liver and kidney failure, and reports pain in her knees and ankles since starting atorvastatin 40 mg. She denies fever. Her sister had breast cancer.",
    labels: "disease, symptom, drug, dose",
    attributes: "negated, family",
    relations: "dose=drug>dose",
  },
  {
    name: "Support e-mail",
    text: "Hi, my Pixel 8 from order 48213-B was due in Leeds on 3 March and has not come.\n\nThanks,\nPriya Nair",
    labels: "person, product, order number, date, city",
  },
  {
    name: "News",
    text: "Angela Merkel met Akio Toyoda, the chairman of Toyota, and managers of the Bank of Japan in Berlin on Monday.",
    labels: "person, organization, city, country",
    relations: "works for=person>organization",
  },
];
const NAMES = ["labels", "attributes", "relations"];
let info = null;
let files = [];
let example = null; // the chosen one, until it is known which of its names the model takes
let result = null; // what `findEntities` or `redact` gave, with its `action` and `asked`
let pending = null;
let waitingForKey = null;
let keyTimer = null;

function showError(error) {
  byId("error").hidden = !error || error instanceof KeyError;
  byId("error").textContent = error ? error.message : "";
}

async function loadInfo() {
  info = await (await call("info")).json();
  byId("model").textContent = info.model;
  for (const name of NAMES) byId(name).placeholder = info[name].join(", ");
  byId("labels-hint").textContent = info.open
    ? "Anything to find, with commas between. A=words describes a label."
    : "Leave this empty for all of the model's labels, or name some of them.";
  byId("questions").hidden = !info.answers;
  byId("threshold").value = threshold ??= info.threshold;
  refresh();
}

// The fields are written as the flags of `bartner tag` are.
function parameterOf(field) {
  const names = byId(field).value.split(",").map((name) => name.trim()).filter(Boolean);
  if (!names.some((name) => name.includes("="))) return names.length ? names : undefined;
  const described = new Map();
  for (const [name, ...rest] of names.map((each) => each.split("=").map((part) => part.trim()))) {
    const pairs = rest.length ? [rest.join("=").split(">").map((label) => label.trim())] : [];
    described.set(name, field === "relations" ? [...(described.get(name) ?? []), ...pairs] : rest.join("=") || null);
  }
  return Object.fromEntries(described);
}

function question() {
  const parameters = Object.fromEntries(NAMES.map((name) => [name, parameterOf(name)]));
  return files.length ? { files, parameters } : { inputs: byId("text").value, parameters };
}

function isOld() {
  const [now, then] = [question(), result.asked];
  const isAskedAlike = result.action === redact || JSON.stringify(now.parameters) === JSON.stringify(then.parameters);
  return now.inputs !== then.inputs || now.files !== then.files || !isAskedAlike;
}

function show(shown) {
  result = shown;
  for (const id of ["result", "table", "status"]) byId(id).replaceChildren();
  byId("notes").replaceChildren(...(result?.notes ?? []).map((note) => element("li", {}, note)));
  byId("output").ariaBusy = "false";
  byId("raw").hidden = byId("copy-json").disabled = byId("copy-curl").disabled = !result;
  result?.draw();
  refresh();
}

function refresh() {
  byId("threshold-value").textContent = threshold?.toFixed(2) ?? "";
  if (!result) return;
  Object.assign(result, result.refresh());
  byId("json").textContent = JSON.stringify(result.json, null, 2);
  refreshStatus();
}

function refreshStatus() {
  if (!result || byId("output").ariaBusy === "true") return;
  const again = result.action === redact ? "Redact again." : "Find the entities again.";
  byId("status").textContent = byId("output").classList.toggle("old", isOld()) ? `This result is old. ${again}` : result.status;
  byId("curl").textContent = result.curl(question());
}

async function run(action) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  showError(null);
  waitingForKey = null;
  byId("status").textContent = "Working…";
  byId("output").ariaBusy = "true";
  try {
    if (!info) await loadInfo();
    for (const name of example ? NAMES : []) {
      if (!(info.open && (name === "labels" || info.answers)) && byId(name).value === example[name]) byId(name).value = "";
    }
    example = null;
    const asked = question();
    if (!asked.files && !asked.inputs.trim()) throw new Error("Paste a text, drop a file, or choose an example.");
    if (files.reduce((sum, file) => sum + file.size, 0) > info.max_upload_bytes) {
      throw new Error(`The server takes files of up to ${info.max_upload_bytes.toLocaleString("en")} bytes.`);
    }
    const answer = await action(asked, signal);
    if (signal.aborted) return;
    show({ ...answer, action, asked });
    byId("shown").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (signal.aborted) return;
    waitingForKey = error instanceof KeyError ? action : null;
    show(null);
    showError(error);
    byId(waitingForKey ? "key-row" : "error").scrollIntoView({ block: "nearest" });
  }
}

async function copy(id) {
  if (id !== "curl" && isOld()) await run(result.action);
  if (!result || !byId(id)) return;
  try {
    await navigator.clipboard.writeText(byId(id).textContent);
    byId("status").textContent = "Copied";
  } catch {
    // A page that is served over plain HTTP from another machine has no clipboard.
    byId("raw").open ||= byId("raw").contains(byId(id));
    getSelection().selectAllChildren(byId(id));
    byId("status").textContent = "Selected below, ready to copy";
  }
}

function choose(chosen) {
  files = [...chosen];
  byId("file-names").textContent = files.map((file) => file.name).join(", ");
  byId("chosen").hidden = !files.length;
  byId("text").hidden = files.length > 0;
  byId("file").value = "";
  refreshStatus();
  if (files.length) run(result?.action ?? findEntities);
}

for (const each of EXAMPLES) {
  const onclick = () => {
    example = each;
    for (const name of ["text", ...NAMES]) byId(name).value = each[name] ?? "";
    choose([]);
    run(findEntities);
  };
  byId("examples").append(element("button", { type: "button", onclick }, each.name));
}
byId("form").onsubmit = (event) => {
  event.preventDefault();
  if (document.activeElement !== byId("key")) run(findEntities);
};
byId("redact").onclick = () => run(redact);
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(findEntities);
};
for (const id of ["text", ...NAMES]) byId(id).oninput = refreshStatus;
byId("threshold").oninput = () => {
  threshold = Number(byId("threshold").value);
  refresh();
};
byId("key").oninput = () => {
  clearTimeout(keyTimer);
  keyTimer = setTimeout(() => loadInfo().then(() => waitingForKey && run(waitingForKey), showError), 300);
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => choose(byId("file").files);
byId("close").onclick = () => choose([]);
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") choose(event.dataTransfer.files);
  });
}
byId("copy-json").onclick = () => copy("json");
byId("copy-curl").onclick = () => copy("curl");
loadInfo().catch(showError);
