// A copy without personal data. It always takes the default list, which labels meant for finding must not narrow.
const CHECK = "Redaction can miss things, so check the copy.";
let downloads = [];

async function redact({ inputs, files }, signal) {
  const copies = [];
  for (const file of files ?? []) copies.push(await redactFile(file, signal));
  if (!files) copies.push(await redactText(inputs, signal));
  const counts = new Map();
  for (const [kind, count] of copies.flatMap((copy) => copy.counts)) counts.set(kind, (counts.get(kind) ?? 0) + count);
  const status = counts.size ? `Replaced: ${[...counts].map(([kind, count]) => `${count} ${kind}`).join(", ")}` : "Nothing was replaced";
  return {
    notes: [...copies.flatMap((copy) => copy.notes), CHECK],
    draw() {
      downloads.forEach(URL.revokeObjectURL);
      byId("result").replaceChildren(...copies.map((copy) => element("div", { className: "copy" }, copy.draw())));
      downloads = all("#result a").map((link) => link.href);
    },
    refresh: () => ({ json: files ? Object.fromEntries(counts) : copies[0].answer, status }),
    curl(asked) {
      if (!asked.files) return curlLine("redact", { inputs: asked.inputs });
      return asked.files.map((file) => `${curlLine("redact", { files: [file], parameters: {} })} -o ${copyName(file)}`).join("\n");
    },
  };
}

const copyName = (file) => `redacted-${file.name.replace(/[^\w.-]/g, "_").replace(/\.pdf$/i, ".txt")}`;

async function redactText(inputs, signal) {
  const answer = await (await call("redact", { inputs }, signal)).json();
  const characters = [...answer.text]; // offsets count code points
  const cuts = [0, ...answer.entities.flatMap((each) => each.spans[0]), characters.length];
  const pieces = cuts.slice(1).map((end, at) => element(at % 2 ? "mark" : "span", {}, characters.slice(cuts[at], end).join("")));
  const button = element("button", { type: "button", onclick: () => copy("copy") }, "Copy the redacted text");
  const draw = () => [element("p", { id: "copy", dir: "auto" }, pieces), button];
  return { answer, counts: answer.entities.map((each) => [each.label, 1]), notes: [], draw };
}

async function redactFile(file, signal) {
  const response = await call("redact", { files: [file], parameters: {} }, signal);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const [counts, notes] = ["Bartner-Removed", "Bartner-Left-Out"].map((header) => JSON.parse(response.headers.get(header)));
  const data = await response.blob();
  const draw = () => element("a", { href: URL.createObjectURL(data), download: name }, `Download ${name}`);
  return { counts: Object.entries(counts), notes: notes.map((note) => `${name}: ${note}`), draw };
}
