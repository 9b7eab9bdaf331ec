// A sheet's print button, its fields that are saved as soon as they are left, and the steps of making one.
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

document.addEventListener("change", ({ target }) => {
  const shown = target.form?.matches(".in-place") && target.form.elements[`initial-${target.name}`];
  if (shown && shown.value !== target.value) target.form.requestSubmit();
});

// A new step is read from its top, however far down the last one's button was.
const stepShown = () => document.querySelector("[data-step-shown]");
let step = stepShown()?.id;
document.addEventListener("htmx:afterSettle", () => {
  if (step === stepShown()?.id) return;
  step = stepShown()?.id;
  stepShown()?.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
});
