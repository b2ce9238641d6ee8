// A choice in a mail is a mailto: link. Here it types its move into the reply box instead.
document.addEventListener("click", (event) => {
  const choice = event.target.closest('a[href^="mailto:"]');
  if (!choice) return;
  event.preventDefault();
  const box = document.getElementById("reply");
  box.value = new URL(choice.href).searchParams.get("body").replace(/\r\n$/, "");
  box.focus({ preventScroll: true });
});
