// The roller works without this. htmx redraws the odds; here are the few things that it cannot say in markup.
const form = document.getElementById("roller");
const offline = document.getElementById("offline");
const isRoll = (request) => request.triggeringEvent?.type === "submit";

// htmx goes on sending the last button pressed, which would make typing roll the dice.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!isRoll(detail)) detail.formData.delete("go");
});

form.addEventListener("htmx:afterOnLoad", ({ detail }) => {
  offline.hidden = detail.xhr.status < 400;
  for (const message of form.querySelectorAll("[id$=_error]")) {
    document.getElementById(message.id.replace(/_error$/, "")).ariaInvalid = message.childElementCount > 0;
  }
  if (isRoll(detail.requestConfig)) form.querySelector(".refusal, .rolled")?.scrollIntoView({ block: "nearest" });
});

for (const name of ["htmx:sendError", "htmx:timeout"]) form.addEventListener(name, () => (offline.hidden = false));
