// Runs a form's work, and shows why it failed.

/** A new submission cancels the one before, so that a slow reply never replaces a newer one. */
export function onSubmit(form, errorLine, work) {
  let latest;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    errorLine.textContent = "";
    form.ariaBusy = "true";
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) errorLine.textContent = error.message;
    }
    if (!signal.aborted) form.ariaBusy = "false";
  });
  form.querySelector("button").disabled = false;
}
