// Loads the page again once what it waits for is there.
const PAUSE_MS = 5000;

setInterval(async () => {
  if (document.hidden) return;
  const answer = await fetch(location.href).catch(() => null);
  if (!answer?.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!page.getElementById("awaited")) location.reload();
}, PAUSE_MS);
