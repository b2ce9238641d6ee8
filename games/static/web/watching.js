// While somebody else is asked, look for a new head, and swap the game in with what was typed.
(() => {
  const SOONEST_MS = 1000, LATEST_MS = 30000;
  const game = () => document.getElementById("game");
  let pause = SOONEST_MS, timer, looking = false;

  async function read(url) {
    const response = await fetch(url, { redirect: "error" });
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }

  function carryOver(old, fresh) {
    const twin = (element) => fresh.querySelector(`#${element.id}`);
    for (const part of old.querySelectorAll("details[id]")) twin(part)?.toggleAttribute("open", part.open);
    for (const note of old.querySelectorAll("[data-keep]")) {
      if (twin(note)) twin(note).replaceWith(note);
      else fresh.querySelector("#now").after(note);
    }
    for (const box of old.querySelectorAll("input[id], textarea[id]")) {
      if (!twin(box)) continue;
      // An order is read against the board that its writer saw when they began it.
      if (box.value && box.form.seen) twin(box).form.seen.value = box.form.seen.value;
      twin(box).replaceWith(box);
    }
  }

  async function refresh() {
    const page = new DOMParser().parseFromString(await read(game().dataset.page), "text/html");
    const fresh = document.adoptNode(page.getElementById("game")), focused = document.activeElement;
    carryOver(game(), fresh);
    game().replaceWith(fresh);
    document.getElementById(focused.id)?.focus({ preventScroll: true });
    document.title = page.title;
    document.getElementById("news").textContent = document.getElementById("now").textContent;
  }

  async function look() {
    const { watch, head } = game().dataset;
    if (!watch || document.hidden || looking) return;
    looking = true;
    pause = Math.min(pause * 1.5, LATEST_MS);
    try {
      if ((await read(watch)) !== head) {
        await refresh();
        pause = SOONEST_MS;
      }
    } catch (error) {
      console.warn("The game could not be refreshed.", error);
    }
    looking = false;
    clearTimeout(timer);
    timer = setTimeout(look, pause);
  }

  document.addEventListener("visibilitychange", look);
  timer = setTimeout(look, pause);
})();
