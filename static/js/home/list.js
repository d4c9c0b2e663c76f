// The list of meetings: archiving one, and importing a record.
import { api } from "../shared/api.js";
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
  const { id } = await api("POST", "/records", formData({ file: file.files[0] }));
  await goTo(`/meetings/${id}/report`);
});
