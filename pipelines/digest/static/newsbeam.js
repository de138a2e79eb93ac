// Written by newsbeam, which replaces this file. The pages read without it.
// It shows the search box, narrows a page to a topic, and notices when the page has grown old.
var newsbeam = globalThis.newsbeam ?? {};
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const byId = (id) => document.getElementById(id);
  const labels = JSON.parse(document.body.dataset.labels);
  newsbeam.label = (key, values = {}) => labels[key].replace(/{(\w+)}/g, (_, name) => values[name]);

  // A page on its own has no site to search, so there the box filters the page.
  const box = byId("query");
  const filters = box && !box.name;
  const chosen = () => new URLSearchParams(location.hash.slice(1));

  function choose(name, value) {
    const choices = new URLSearchParams([...chosen()].filter(([key, old]) => old && key !== name));
    if (value) choices.set(name, value);
    history.replaceState(null, "", `#${choices}`);
    narrow();
  }

  function narrow() {
    const topic = chosen().get("topic");
    const query = filters && newsbeam.parseQuery(chosen().get("q") ?? "");
    const wording = (story) => all(".headline, .text, bdi", story).map((part) => part.textContent).join("\n\n");
    const isOn = Boolean(topic || query);
    for (const story of all(".story")) {
      const section = story.closest("[data-topic]")?.dataset.topic ?? story.dataset.topics;
      story.hidden = Boolean((topic && !section.includes(topic)) || (query && !query.test(newsbeam.fold(wording(story)))));
    }
    for (const group of all(".group")) group.hidden = !group.querySelector(".story:not([hidden])");
    for (const rest of all(".rest")) rest.open = isOn;
    for (const button of all("#topics button")) button.setAttribute("aria-pressed", button.value === topic);
    document.body.classList.toggle("filtering", isOn);
    const counts = { n: all(topic ? ".story:not([hidden])" : ".story[id]:not([hidden])").length, total: all(".story[id]").length };
    byId("found").textContent = isOn ? newsbeam.label("showing", counts) : "";
  }

  function unfoldTarget() {
    const target = byId(location.hash.slice(1));
    if (!target?.matches(".story, .other")) return;
    const innermost = target.matches("li") ? target.firstElementChild : target;
    for (const details of all("details")) details.open ||= details.contains(innermost);
    target.scrollIntoView();
  }

  function noticeAge() {
    const age = byId("age");
    if (!age || Date.now() <= Date.parse(age.dataset.expires)) return;
    const time = age.querySelector("time");
    const days = Math.floor((Date.now() - Date.parse(time.dateTime)) / 86400000);
    time.textContent = new Intl.RelativeTimeFormat(document.documentElement.lang).format(-days, "day");
    age.hidden = false;
    document.querySelector("h1").textContent = age.dataset.heading;
    document.title = `${age.dataset.heading} · newsbeam`;
    for (const state of all(".state.new, .state.rising")) state.remove();
  }

  if (box) box.form.hidden = false;
  if (filters) {
    box.value = chosen().get("q") ?? "";
    box.addEventListener("input", () => choose("q", box.value));
    box.form.addEventListener("submit", (event) => event.preventDefault());
  }
  for (const button of all("#topics button")) {
    button.parentElement.hidden = false;
    button.addEventListener("click", () => choose("topic", chosen().get("topic") === button.value ? "" : button.value));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && box && event.target !== box && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      box.focus();
    }
  });
  addEventListener("hashchange", unfoldTarget);
  if (document.querySelector(".story") && location.hash.includes("=")) narrow();
  unfoldTarget();
  noticeAge();
  setInterval(noticeAge, 60000);
})();
