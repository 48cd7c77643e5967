// Laying out thousands of entries at each key would stall the page, so a search shows only its first hits.
const mostShown = 100;
const box = document.getElementById("search"), count = document.getElementById("count");
const lists = [...document.querySelectorAll("#reading details")].map(details => ({
  details,
  entries: [...details.querySelectorAll("li")].map(item => {
    const said = [...item.querySelectorAll(".said")];
    return {item, said, text: said.map(part => part.textContent).join(" ").toLowerCase()};
  }),
}));

function mark(element, pattern) {
  for (const node of [...element.childNodes]) {
    if (node.nodeType !== Node.TEXT_NODE) {
      mark(node, pattern);
      continue;
    }
    node.replaceWith(...node.data.split(pattern).map((part, i) =>
      i % 2 ? Object.assign(document.createElement("mark"), {textContent: part}) : part));
  }
}

function search() {
  for (const hit of document.querySelectorAll("#reading .said mark")) {
    const parent = hit.parentNode;
    hit.replaceWith(hit.textContent);
    parent.normalize();
  }
  const words = box.value.toLowerCase().replaceAll("`", "").split(/\s+/).filter(Boolean);
  const pattern = new RegExp("(" + words.map(word => word.replace(/\W/g, "\\$&")).join("|") + ")", "i");
  let found = 0, total = 0;
  for (const {details, entries} of lists) {
    const before = found;
    for (const {item, said, text} of entries) {
      const isHit = words.length > 0 && words.every(word => text.includes(word)) && ++found <= mostShown;
      item.toggleAttribute("hidden", words.length > 0 && !isHit);
      if (isHit) said.forEach(part => mark(part, pattern));
    }
    total += entries.length;
    details.open = found > before && before < mostShown;
    details.hidden = words.length > 0 && !details.open;
  }
  const cut = found > mostShown ? `; the first ${mostShown} are shown` : "";
  count.textContent = words.length ? `${found} of ${total}${cut}` : "";
}

// The history keeps the words, so that they are still there after Back.
box.addEventListener("input", search);
box.addEventListener("blur", () => history.replaceState(box.value, ""));
addEventListener("pagehide", () => history.replaceState(box.value, ""));
addEventListener("pageshow", () => {
  box.value ||= history.state ?? "";
  if (box.value) search();
});
