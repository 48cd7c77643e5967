const box = document.getElementById("search"), count = document.getElementById("count");
const entries = [...document.querySelectorAll("#notes li")].map(item => [item, item.textContent.toLowerCase()]);
box.addEventListener("input", () => {
  const words = box.value.toLowerCase().split(" ");
  let shown = 0;
  for (const [item, text] of entries) {
    item.hidden = !words.every(word => text.includes(word));
    shown += item.hidden ? 0 : 1;
  }
  count.textContent = shown + " of " + entries.length;
});
