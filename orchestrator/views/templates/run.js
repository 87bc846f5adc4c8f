// The run's table of problems. The address names the open problem by its place, as in #12.
const PAGE = 100;
const byId = id => document.getElementById(id);
const { block: BLOCK, groups, problems } = JSON.parse(byId("index").textContent);
const falseProofs = new Set(groups["False proofs"]);
problems.forEach((problem, place) => {
  problem.place = place;
  problem.words = [problem.id, ...problem.premises, problem.hypothesis, ...problem.relations]
    .join("\n").toLowerCase();
});
let filter = { name: "", test: () => true }, found = [], first = 0, opened;

function problemRow({ place, id, premises, hypothesis, gold, answer, relations }) {
  const link = element("a", "", id || "(no id)");
  link.href = `#${place + 1}`;
  const tone = { neutral: "warn", limit: "bad", error: "bad" }[answer] ?? "good";
  const isFalse = falseProofs.has(place);
  return element("tr", "",
    element("td", "id", link),
    element("td", "texts", ...premises.map(text => element("div", "", text)),
      element("div", "hypothesis", hypothesis)),
    element("td", "gold", gold),
    element("td", "", element("span", `badge ${isFalse ? "bad" : tone}`, answer),
      isFalse && element("small", "error", "false proof")),
    element("td", "uses", ...relations.map(text => element("code", "", text))));
}

function showPage(start) {
  first = start;
  const rows = found.slice(first, first + PAGE), paged = found.length > PAGE;
  byId("rows").replaceChildren(...rows.map(problemRow));
  byId("found").textContent = (paged ? `${first + 1}–${first + rows.length} of ` : "") +
    counted(found.length, "problem") + (filter.name && `: ${filter.name}`);
  byId("pages").hidden = !paged;
  byId("earlier").disabled = !first;
  byId("later").disabled = first + PAGE >= found.length;
}

function search() {
  const terms = byId("search").value.toLowerCase().split(/\s+/);
  found = problems.filter(problem => filter.test(problem) && terms.every(term => problem.words.includes(term)));
  showPage(0);
}

function filterOf({ group, relation, gold, answer }) {
  if (relation) return { name: relation, test: problem => problem.relations.includes(relation) };
  if (answer) {
    const test = problem => problem.gold === gold && problem.answer === answer;
    return { name: `gold ${gold}, answer ${answer}`, test };
  }
  const members = new Set(groups[group]);
  return { name: group, test: problem => !group || members.has(problem.place) };
}

async function articleOf(place) {
  const packed = document.querySelectorAll("script.block")[Math.floor(place / BLOCK)].textContent;
  const bytes = new Blob([Uint8Array.from(atob(packed), character => character.charCodeAt(0))]);
  const articles = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  return articles[place % BLOCK];
}

async function follow() {
  const address = location.hash, problem = problems[Number(address.slice(1)) - 1];
  const article = problem && await articleOf(problem.place);
  if (address !== location.hash) return;
  byId("overview").hidden = Boolean(problem);
  byId("one").hidden = !problem;
  byId("article").innerHTML = article ?? "";  // escaped when the report was written
  if (problem) {
    mountProblem(byId("article").firstElementChild);
    byId("one-id").textContent = `Problem ${problem.id}`;
    const neighbours = {
      previous: found.findLast(other => other.place < problem.place),
      next: found.find(other => other.place > problem.place),
    };
    for (const [id, other] of Object.entries(neighbours)) {
      byId(id).hidden = !other;
      if (other) byId(id).href = `#${other.place + 1}`;
    }
    scrollTo(0, 0);
    byId("article").querySelector("h1").focus({ preventScroll: true });
  } else if (found.includes(opened)) {
    showPage(Math.floor(found.indexOf(opened) / PAGE) * PAGE);
    byId("rows").querySelector(`[href="#${opened.place + 1}"]`).focus();
  }
  opened = problem;
}

const filterButtons = document.querySelectorAll("[data-group], [data-relation], [data-answer]");
for (const button of filterButtons) {
  button.onclick = () => {
    filter = filterOf(button.dataset);
    filterButtons.forEach(other => other.setAttribute("aria-pressed", other === button));
    const isAbove = button.dataset.group === undefined;
    if (isAbove) byId("search").value = "";
    search();
    if (isAbove) byId("problems").scrollIntoView();
  };
}
byId("search").oninput = search;
byId("earlier").onclick = () => showPage(first - PAGE);
byId("later").onclick = () => showPage(first + PAGE);
byId("rows").onclick = event => {
  if (!event.target.closest("a") && getSelection().isCollapsed) event.target.closest("tr")?.querySelector("a").click();
};
history.scrollRestoration = "manual";
addEventListener("hashchange", follow);
search();
follow();
