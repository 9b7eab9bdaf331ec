// Picking a name writes its link where the cursor is.
document.addEventListener("change", ({ target }) => {
  const note = document.getElementById(target.dataset.linksInto);
  if (!note || !target.value) return;
  note.setRangeText(`[[${target.value}]]`, note.selectionStart, note.selectionEnd, "end");
  note.dispatchEvent(new Event("input", { bubbles: true }));
  target.value = "";
  note.focus();
});
