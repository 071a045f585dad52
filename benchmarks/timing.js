// Stopwatches that run inside an app's frame.
window.timing = {
  // A task queued from an animation frame runs once that frame has been painted.
  painted: () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(null);
      }),
    ),

  set(name, value) {
    const el = document.getElementById(name);
    $(el).data("shiny-input-binding").receiveMessage(el, { value });
    return courseControls.settled();
  },

  // The choices that must be made for a control to be on show, from the `when`s around it.
  needs: (name) =>
    $(`#${name}`)
      .parents(".when")
      .toArray()
      .map((el) => el.classList[1].split("-").slice(1)),

  shown: () =>
    $(".drawn")
      .toArray()
      .map((el) => el.shown)
      .join(),

  // From an action to its painted answer; whether work then goes on; and whether anything was
  // redrawn at all.
  async clock(act) {
    const before = this.shown();
    const began = performance.now();
    await act(before);
    await this.painted();
    const took = performance.now() - began;
    return [took, !document.querySelector("#_progress").hidden, this.shown() !== before];
  },

  change(name, value) {
    return this.clock(() => this.set(name, value));
  },

  // For what is not paced, or is answered in a later message: the clock runs until the redraw.
  click(element) {
    return this.clock(async (before) => {
      element.click();
      while (this.shown() === before) {
        await new Promise((resolve) => $(document).one("shiny:message", () => setTimeout(resolve)));
      }
    });
  },

  // From an arrow key on the stock slider to the painted image.
  async stockChange(direction) {
    const picture = document.querySelector("#picture");
    const arrived = new Promise((resolve) => $(picture).one("shiny:value", resolve));
    const began = performance.now();
    $(".irs-line").trigger($.Event("keydown", { which: direction > 0 ? 39 : 37 }));
    await arrived;
    await new Promise((resolve) => setTimeout(resolve));
    await picture.querySelector("img").decode();
    await this.painted();
    return performance.now() - began;
  },

  // Counts the frames in which an output shows something new.
  countRedraws(selector) {
    this.redraws = 0;
    let shown = document.querySelector(selector).innerHTML;
    const look = () => {
      const now = document.querySelector(selector).innerHTML;
      this.redraws += now !== shown;
      shown = now;
      requestAnimationFrame(look);
    };
    look();
  },
};
