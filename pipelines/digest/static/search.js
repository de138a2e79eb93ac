// Written by newsbeam, which replaces this file. It searches every day of the site, from the newest back.
(() => {
  const [PAGE, AT_ONCE, AROUND] = [50, 8, 110]; // results, files, and characters on each side of a match
  const byId = (id) => document.getElementById(id);
  const { fold, label } = newsbeam;
  const scripts = JSON.parse(byId("content").dataset.scripts);
  const locale = document.documentElement.lang.replace(/^en$/, "en-GB"); // the day first, as on the other pages
  const dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: byId("content").dataset.zone });
  const stories = new Map();
  let [query, shown, loaded, unread, loading] = [null, PAGE, 0, 0, null];

  newsbeam.addDay = (day) => {
    for (const story of day.stories) {
      if (!stories.has(story.id)) stories.set(story.id, []);
      for (const article of story.articles) {
        const folded = `${fold(article.title)}\n\n${fold(article.text)}`;
        stories.get(story.id).push({ ...article, folded, time: Date.parse(article.time), story, page: day.page });
      }
    }
  };

  async function load() {
    const fetched = (src) =>
      new Promise((done) => document.head.append(Object.assign(document.createElement("script"), { src, onload: done, onerror: () => done(unread++) })));
    for (let drawn = 0; loaded < scripts.length; ) {
      const batch = scripts.slice(loaded, loaded + AT_ONCE);
      await Promise.all(batch.map(fetched));
      loaded += batch.length;
      if (loaded === scripts.length || performance.now() - drawn > 500) {
        draw();
        drawn = performance.now();
      }
    }
  }

  function find() {
    const results = [];
    for (const [id, articles] of stories) {
      const hits = articles.filter((one) => query.test(one.folded)).map((one) => ({ ...one, weight: newsbeam.weight(query, fold(one.title), one.sure) }));
      if (!hits.length) continue;
      const score = newsbeam.relevance(hits.reduce((sum, hit) => sum + hit.weight, 0), articles.length);
      results.push({ id, articles, hits, score, newest: hits.reduce((time, hit) => Math.max(time, hit.time), -Infinity) });
    }
    return results.sort((one, other) => other.score - one.score || other.newest - one.newest || (one.id < other.id ? -1 : 1));
  }

  // The spans of the text that the query asks for. They are found in the folded text, whose length may differ.
  function spans(text) {
    let [folded, at] = ["", 0];
    const origin = [];
    for (const letter of text) {
      folded += fold(letter);
      while (origin.length < folded.length) origin.push(at);
      at += letter.length;
    }
    origin.push(at);
    const found = query.patterns.flatMap((pattern) => [...folded.matchAll(new RegExp(pattern, "gu"))]);
    return found.map((match) => [origin[match.index], origin[match.index + match[0].length]]).sort((one, other) => one[0] - other[0]);
  }

  // Publishers' text only ever becomes text nodes.
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function marked(text) {
    const parts = [];
    let at = 0;
    for (const [start, end] of spans(text)) {
      if (end > at) parts.push(text.slice(at, Math.max(at, start)), element("mark", {}, text.slice(Math.max(at, start), end)));
      at = Math.max(at, end);
    }
    return [...parts, text.slice(at)];
  }

  function excerpt(text) {
    const [first, last] = spans(text)[0] ?? [0, AROUND];
    const start = first > AROUND ? text.slice(0, first).indexOf(" ", first - AROUND) + 1 || first - AROUND : 0;
    const end = last + AROUND < text.length ? Math.max(text.lastIndexOf(" ", last + AROUND), last) : text.length;
    return (start ? "… " : "") + text.slice(start, end) + (end < text.length ? " …" : "");
  }

  function result({ id, articles, hits }) {
    const byPage = Map.groupBy(hits, (hit) => hit.page);
    const total = (own) => own.reduce((sum, hit) => sum + hit.weight, 0);
    const [own] = [...byPage.values()].sort((one, other) => total(other) - total(one) || one[0].time - other[0].time);
    const [best] = own.sort((one, other) => other.weight - one.weight);
    const { story } = best;
    const times = articles.map((one) => one.time).sort((one, other) => one - other);
    const href = story.hasPage ? `stories/${story.slug}.html` : `${best.page}#${story.slug}`;
    const written = { lang: story.language, dir: "auto" };
    const title = best.title && best.title !== story.headline ? [...marked(best.title), " · "] : [];
    const citation = element(best.url ? "a" : "span", best.url ? { href: best.url } : {}, ...title, best.source || "↗");
    const item = element(
      "li", {},
      element("h2", written, element("a", { href }, ...marked(story.headline))),
      element("p", { className: "meta" }, `${dates.formatRange(times[0], times.at(-1))} · ${label("matches", { n: hits.length, total: articles.length })}`),
      element("p", { className: "text", ...written }, ...marked(excerpt(best.text))),
      element("p", { className: "note", ...written }, citation),
    );
    item.dataset.story = id;
    return item;
  }

  function draw() {
    const results = query ? find() : [];
    const notes = [label("found", { n: results.length })];
    if (loaded < scripts.length) notes.push(label("searching", { n: loaded, total: scripts.length }));
    if (unread) notes.push(label("unread", { n: unread }));
    byId("found").textContent = query ? notes.join(" · ") : byId("query").value.trim() && label("wrong_query");
    byId("results").replaceChildren(...results.slice(0, shown).map(result));
    byId("results").ariaBusy = Boolean(query) && loaded < scripts.length;
    byId("show-more").hidden = results.length <= shown;
  }

  function search(text) {
    [query, shown] = [newsbeam.parseQuery(text), PAGE];
    history.replaceState(null, "", `?${new URLSearchParams({ q: text })}`);
    if (query) loading ??= load();
    draw();
  }

  let typing;
  byId("query").value = new URLSearchParams(location.search).get("q") ?? "";
  byId("query").addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => search(byId("query").value), 200);
  });
  byId("query").form.addEventListener("submit", (event) => {
    event.preventDefault();
    search(byId("query").value);
  });
  byId("show-more").addEventListener("click", () => {
    shown += PAGE;
    draw();
  });
  search(byId("query").value);
})();
