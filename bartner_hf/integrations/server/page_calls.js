// Requests to the server, with the API key, and the same as curl lines.
const LONGEST_ARGUMENT = 8000; // a system refuses to start a program with much longer ones
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const key = () => byId("key").value.trim();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) made.append(child);
  return made;
}

class KeyError extends Error {}

// A question has `parameters`, and `inputs` or `files`.
async function call(path, question, signal) {
  const sent = key();
  const headers = sent ? { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(sent))}` } : {};
  const request = question ? { method: "POST", body: bodyOf(question) } : {};
  const response = await fetch(path, { ...request, headers, signal }).catch(() => {
    throw new Error(question?.files ? "The server does not answer, or the file has changed." : "The server does not answer.");
  });
  const isRefused = response.status === 401;
  if (sent === key() && (sent || isRefused)) showKey(isRefused);
  if (isRefused) throw new KeyError();
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({}))).error || `The server answered ${response.status}.`);
}

function bodyOf(question) {
  if (!question.files) return new Blob([JSON.stringify(question)], { type: "application/json" });
  const form = new FormData();
  for (const file of question.files) form.append("file", file);
  form.append("parameters", JSON.stringify(question.parameters));
  return form;
}

function showKey(isRefused) {
  const refusal = key() ? "The API key is wrong." : "This server needs its API key.";
  byId("key-row").hidden = false;
  byId("key").ariaInvalid = String(isRefused);
  byId("key-note").role = isRefused ? "alert" : null;
  byId("key-note").textContent = isRefused ? refusal : "The key was accepted.";
}

function curlLine(path, question) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const authorization = key() ? ' -H "Authorization: Bearer $BARTNER_API_KEY"' : "";
  const curl = `curl ${quoted(new URL(path, location.href).href)}${authorization}`;
  if (question.files) {
    const fields = question.files.map((file) => `-F ${quoted(`file=@"${file.name.replace(/["\\]/g, "\\$&")}"`)}`);
    return `${curl} ${fields.join(" ")} --form-string ${quoted(`parameters=${JSON.stringify(question.parameters)}`)}`;
  }
  const [json, data] = [`${curl} -H 'Content-Type: application/json'`, quoted(JSON.stringify(question))];
  return data.length > LONGEST_ARGUMENT ? `printf %s ${data} | ${json} --data-binary @-` : `${json} -d ${data}`;
}
