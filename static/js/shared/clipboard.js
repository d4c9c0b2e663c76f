/** Whether it worked. `navigator.clipboard` is missing on plain HTTP, which a hall's network has. */
export function copyText(text) {
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return copied;
}
