
// The list, which is filtered and searched at each key. Its state is kept in the address.
function startList(list) {
  const pageSize = 100;
  const form = document.getElementById("filters");
  const found = document.getElementById("found");
  const more = document.getElementById("more");
  const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  const items = Array.from(list.children, (row) => {
    const link = row.querySelector("a");
    const tags = Array.from(row.querySelectorAll(".tag"), (tag) => tag.textContent);
    const name = fold([link.textContent, row.querySelector(".path").textContent, ...tags].join(" "));
    return { row, tags, name, page: link.getAttribute("href"), text: "", folded: null };
  });
  let matches = items;
  let words = [];

  // score is zero unless the item has every word. A word in its name counts for more than one in its text.
  function score(item) {
    let sum = 1;
    for (const word of words) {
      if (item.name.includes(word)) {
        sum++;
      } else if (!(item.folded ??= fold(item.text)).includes(word)) {
        return 0;
      }
    }
    return sum;
  }

  // excerpt returns the place in an item's text that has one of the words, if there is one.
  function excerpt(item) {
    const withoutHeadings = item.text.replace(/^ *#+ .*/gm, "");
    const text = withoutHeadings.replace(/\]\([^()\s]*\)/g, "").replace(/[\s*`|[]+/g, " ").normalize("NFC");
    const folded = fold(text).normalize("NFC");
    const word = words.map((word) => word.normalize("NFC")).find((word) => folded.includes(word));
    if (!word) {
      return [];
    }
    const at = folded.indexOf(word);
    const end = at + word.length;
    const lead = at > 60 ? "…" + text.slice(at - 60, at).replace(/^\S* /, "") : text.slice(0, at);
    const tail = text.length > end + 110 ? text.slice(end, end + 110).replace(/ \S*$/, "") + "…" : text.slice(end);
    const mark = document.createElement("mark");
    mark.textContent = text.slice(at, end);
    const paragraph = document.createElement("p");
    paragraph.append(lead, mark, tail);
    return [paragraph];
  }

  function showMore() {
    const shown = list.children.length;
    for (const item of matches.slice(shown, shown + pageSize)) {
      const row = item.row.cloneNode(true);
      row.firstChild.append(...(words.length ? excerpt(item) : []));
      list.append(row);
    }
    more.hidden = list.children.length === matches.length;
  }

  function update() {
    const { q, tier, standing, tag } = Object.fromEntries(new FormData(form));
    const passes = (item) =>
      (!tier || item.row.dataset.tier === tier) &&
      (!standing || item.row.dataset.standing === standing) &&
      (!tag || item.tags.includes(tag));
    words = fold(q).split(/\s+/).filter(Boolean);
    const scored = items.filter(passes).map((item) => ({ item, score: score(item) }));
    matches = scored.filter((hit) => hit.score).sort((a, b) => b.score - a.score).map((hit) => hit.item);
    const total = `${items.length.toLocaleString("en")} ${items.length === 1 ? "item" : "items"}`;
    const part = matches.length === 0 ? "None" : matches.length.toLocaleString("en");
    found.textContent = matches.length === items.length ? total : `${part} of ${total}`;
    list.replaceChildren();
    showMore();
  }

  form.addEventListener("input", () => {
    update();
    const address = new URL(location);
    address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    history.replaceState(null, "", address);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  more.addEventListener("click", () => {
    const next = list.children.length;
    showMore();
    list.children[next].querySelector("a").focus();
  });
  document.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [form.elements.q, ...list.querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    if (step && at >= 0 && !event.isComposing) {
      event.preventDefault();
      stops[at + step]?.focus();
    }
  });
  // Names can be searched at once, and texts when they have loaded.
  document.getElementById("texts").addEventListener("load", () => {
    for (const item of items) {
      item.text = window.poolTexts[item.page] ?? "";
      item.folded = null;
    }
    if (words.length) {
      update();
    }
  });

  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (field) {
      field.value = value;
    }
  }
  if (form.elements.q.value) {
    form.elements.q.focus();
  }
  list.classList.add("live");
  update();
}

if (document.getElementById("items")) {
  startList(document.getElementById("items"));
}
