// The entities of an answer. It holds every candidate, so the threshold and the boxes need no new run of the model.
const MOST_ROWS = 500;
const PLACE_KEYS = ["attachment", "part", "page", "sheet", "cell"];
const hiddenLabels = new Set();
const colours = new Map();
let threshold = null; // the user's, or else the model's

const passes = (entity) => entity.score >= threshold;
const isShown = (entity) => passes(entity) && !hiddenLabels.has(entity.entity_group);
const counted = (count, one, several) => `${count || "No"} ${count === 1 ? one : several}`;

// As the server would give them: a relation's `to` is a place in the shorter list.
function shownOf(entities) {
  const shown = entities.filter(isShown);
  const places = new Map(shown.map((entity, place) => [entity, place]));
  const moved = (relation) => (isShown(entities[relation.to]) ? { ...relation, to: places.get(entities[relation.to]) } : []);
  return shown.map((entity) => (entity.relations ? { ...entity, relations: entity.relations.flatMap(moved) } : entity));
}

async function findEntities(question, signal) {
  const candidates = { ...question, parameters: { ...question.parameters, threshold: 0 } };
  const answer = await (await call("view", candidates, signal)).json();
  const documents = answer.documents ?? [answer];
  let drawing = null;
  return {
    notes: documents.flatMap((each) => each.error ?? (each.unread ?? []).map((note) => `${each.id}: ${note}`)),
    draw: () => (drawing = drawEntities(answer.html, documents)),
    refresh() {
      const shown = documents.map((each) => ({ ...each, entities: shownOf(each.entities) }));
      const entities = shown.flatMap((each) => each.entities);
      filterDrawing(drawing, documents.flatMap((each) => each.entities), entities);
      byId("table").replaceChildren(...tableOf(shown));
      return { json: answer.documents ? shown : entities, status: counted(entities.length, "entity", "entities") };
    },
    curl(asked) {
      const parameters = { ...asked.parameters, threshold };
      if (hiddenLabels.size) parameters.ignore_labels = [...hiddenLabels];
      return curlLine(asked.files ? "files" : ".", { ...asked, parameters });
    },
  };
}

function drawEntities(html, documents) {
  byId("result").innerHTML = html; // the server has escaped the text in it
  const ends = (bar, number) => bar.dataset.marks.split(" ").map((mark) => documents[number].entities[mark]);
  const bars = new Map(all("#result article").flatMap((own, number) => all(".bar", own).map((bar) => [bar, ends(bar, number)])));
  const boxes = new Map();
  const rules = all("#result header label:not(.arrows)").map((box) => {
    const label = bars.get(document.querySelector(`#result .bar.${box.className}`))[0].entity_group;
    boxes.set(label, box);
    box.control.checked = !hiddenLabels.has(label);
    box.control.onchange = () => {
      hiddenLabels[box.control.checked ? "delete" : "add"](label);
      refresh();
    };
    if (!colours.has(label)) colours.set(label, `oklch(0.52 0.15 ${255 + colours.size * 137})`);
    return `#result .${box.className} { --colour: ${colours.get(label)}; }`;
  });
  byId("colours").textContent = rules.join("\n");
  return { bars, boxes };
}

function filterDrawing({ bars, boxes }, candidates, shown) {
  const recount = (box, count) => (box.lastChild.textContent = box.lastChild.textContent.replace(/\d+\)$/, `${count})`));
  for (const [bar, ends] of bars) bar.classList.toggle("off", !ends.every(isShown));
  for (const [label, box] of boxes) recount(box, candidates.filter((each) => each.entity_group === label && passes(each)).length);
  for (const box of all("#result .arrows")) recount(box, shown.flatMap((each) => each.relations ?? []).length);
  for (const kind of ["gap", "denied"]) {
    for (const note of all(`#result .key.${kind}`)) note.hidden = !document.querySelector(`#result .bar.${kind}:not(.off)`);
  }
}

// Only where the entities say more than the drawing shows at once.
function tableOf(documents) {
  const held = ([name, value]) => (value === true ? name : value ? `${name}=${value}` : []);
  const placeOf = (entity) => PLACE_KEYS.flatMap((name) => (name in entity ? `${name} ${entity[name]}`.replace(/^part /, "") : []));
  const rows = documents.flatMap(({ id, entities }) =>
    entities.map((entity) => ({
      Entity: entity.word,
      Label: entity.entity_group,
      Attributes: Object.entries(entity.attributes ?? {}).flatMap(held).join(", "),
      Relations: (entity.relations ?? []).map((each) => `${each.label}: ${entities[each.to].word}`).join(", "),
      Link: entity.link ? `${entity.link.name ?? ""} (${entity.link.id})` : "",
      Where: [...(documents.length > 1 ? [id] : []), ...placeOf(entity)].join(", "),
    })),
  );
  const columns = Object.keys(rows[0] ?? {}).filter((column) => rows.some((row) => row[column]));
  if (columns.length < 3) return [];
  const line = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, { dir: "auto" }, cell)));
  const lines = rows.slice(0, MOST_ROWS).map((row) => line("td", columns.map((column) => row[column])));
  const rest = rows.length > MOST_ROWS ? element("caption", {}, `The first ${MOST_ROWS} of ${rows.length}. The JSON has them all.`) : [];
  return [element("table", {}, rest, line("th", columns), lines)];
}
