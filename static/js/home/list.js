// The list of meetings: archiving one, and importing a record.
import { api } from "../shared/api.js";
import { _ } from "../shared/words.js";
import { attempt, formData, goTo, onSubmit, showLocalTimes } from "./forms.js";

showLocalTimes();

for (const button of document.querySelectorAll("[data-archive]")) {
  const { meeting, archive } = button.dataset;
  button.addEventListener("click", () =>
    attempt(document.getElementById("problem"), async () => {
      await api("PUT", `/meetings/${meeting}/archive`, { archived: archive === "true" });
      location.reload();
    }));
}

onSubmit(document.getElementById("record"), async ({ file }) => {
  const status = file.form.querySelector("[role=status]");
  status.textContent = _("Recomputing every round. A large record can take some minutes.");
  const { id } = await api("POST", "/records", formData({ file: file.files[0] }), { seconds: 3600 }).finally(() => status.replaceChildren());
  await goTo(`/meetings/${id}/report`);
});
