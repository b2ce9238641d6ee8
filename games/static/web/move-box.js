// The boxes for moves and orders: picking an offer, tapping the board, and the live preview.
// Listeners sit on the document, since watching.js replaces the game's markup.
(() => {
  const PAUSE_MS = 250;
  let lastBox = "move-box", timer, newest = 0;

  async function preview(box) {
    const asked = ++newest;
    const query = new URLSearchParams({ decision: box.form.decision.value, text: box.value });
    const answer = await fetch(`${box.dataset.preview}?${query}`, { redirect: "error" })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (asked !== newest) return;
    const shown = document.getElementById("preview");
    if (answer === null) shown.textContent = "No preview could be fetched.";
    else shown.innerHTML = answer; // The server's template has escaped what was typed.
  }

  function changed(box) {
    box.removeAttribute("aria-invalid");
    box.rows = Math.max(2, Math.min(8, box.value.split("\n").length));
    if (!box.dataset.preview) return;
    newest++;
    clearTimeout(timer);
    timer = setTimeout(preview, PAUSE_MS, box);
  }

  // A finger gets no focus, because the keyboard would cover the board.
  function turnTo(box, event) {
    lastBox = box.id;
    if (event.pointerType !== "touch") box.focus({ preventScroll: true });
    changed(box);
  }

  function pick(offer, event) {
    const box = document.getElementById(offer.dataset.box), text = offer.dataset.text;
    event.preventDefault();
    // Orders add up, while a move takes the place of the last.
    const kept = box.dataset.preview ? [] : box.value.split("\n").filter((line) => line.trim());
    box.value = [...new Set([...kept, ...text.split("\n")])].join("\n");
    box.setSelectionRange(box.value.length, box.value.length);
    turnTo(box, event);
    box.scrollIntoView({ block: "nearest" });
  }

  function typeName(name, event) {
    const box = document.getElementById(lastBox) ?? document.getElementById("orders-box");
    box.closest("details")?.setAttribute("open", "");
    const before = box.value.slice(0, box.selectionStart), after = box.value.slice(box.selectionEnd);
    const text = `${/[^\s-]$/.test(before) ? " " : ""}${name}${/^\w/.test(after) ? " " : ""}`;
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    turnTo(box, event);
  }

  document.addEventListener("click", (event) => {
    const offer = event.target.closest("a[data-box]"), spot = event.target.closest(".board [data-name]");
    if (offer) pick(offer, event);
    else if (spot) typeName(spot.dataset.name, event);
  });
  document.addEventListener("input", ({ target }) => target.matches(".notation") && changed(target));
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".notation")) lastBox = target.id;
  });
  document.addEventListener("keydown", (event) => {
    const sends = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (sends && event.target.matches(".notation")) event.target.form.requestSubmit();
  });
  for (const box of document.querySelectorAll(".notation")) {
    box.setSelectionRange(box.value.length, box.value.length);
  }
})();
