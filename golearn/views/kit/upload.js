// Sends the chosen files to upload.py: their bytes in pieces, then their names and sizes.

const MEGABYTE = 1e6;

function render({ model, el }) {
  el.innerHTML =
    '<button type="button" class="jupyter-button gl-live-button" style="width:auto"></button> ' +
    '<input type="file" hidden><span aria-live="polite"></span>';
  const [button, input, status] = el.children;
  button.textContent = model.get("label");
  input.multiple = model.get("multiple");

  async function send(files) {
    const all = new Blob(files);
    const limit = model.get("megabytes");
    if (all.size > limit * MEGABYTE) {
      const size = Math.ceil(all.size / MEGABYTE);
      throw new Error(`that is ${size} MB, and the limit is ${limit} MB. The command "golearn ${model.get("command")}" takes more.`);
    }
    for (let start = 0; start < all.size; start += MEGABYTE) {
      status.textContent = `Sending: ${Math.round((100 * start) / all.size)}%`;
      model.send({ start }, undefined, [await all.slice(start, start + MEGABYTE).arrayBuffer()]);
    }
    model.send({ files: files.map(({ name, size }) => ({ name, size })) });
  }

  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    button.disabled = true;
    try {
      if (input.files.length) await send([...input.files]);
      status.textContent = "";
    } catch (error) {
      status.textContent = `Not uploaded: ${error.message}`;
    }
    input.value = ""; // or choosing the same file again would be no change
    button.disabled = false;
  });
}

export default { render };
