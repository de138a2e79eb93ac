// Written by newsbeam, which replaces this file. It adds the filter box; the pages read without it.
(() => {
  const box = document.getElementById("filter");
  if (!box) return;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();
  const wording = (story) =>
    [story.closest(".group:has(> .topic)")?.querySelector(".topic"), ...all(".headline, .text, bdi", story)]
      .map((part) => part?.textContent)
      .join(" ");
  let stories;

  function filter() {
    stories ??= all(".story").map((story) => [story, plain(wording(story))]);
    const words = plain(box.value).split(/\s+/).filter(Boolean);
    for (const [story, text] of stories) story.hidden = !words.every((word) => text.includes(word));
    for (const group of all(".group")) group.hidden = !group.querySelector(".story:not([hidden])");
    for (const rest of all(".rest")) rest.open = words.length > 0;
    document.body.classList.toggle("filtering", words.length > 0);
    const found = stories.filter(([story]) => !story.hidden).length;
    document.getElementById("found").textContent = words.length ? `Showing ${found} of ${stories.length}` : "";
  }

  box.hidden = false;
  box.addEventListener("input", filter);
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== box && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      box.focus();
    } else if (event.key === "Escape" && box.value) {
      box.value = "";
      filter();
    }
  });
})();
