// A sheet's print button, and its fields that are saved as soon as they are left.
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

document.addEventListener("change", ({ target }) => {
  const shown = target.form?.matches(".in-place") && target.form.elements[`initial-${target.name}`];
  if (shown && shown.value !== target.value) target.form.requestSubmit();
});
